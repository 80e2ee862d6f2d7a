.read examples/minefield.sql
