.read examples/tactics.sql
