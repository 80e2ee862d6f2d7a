.read examples/settlers.sql
