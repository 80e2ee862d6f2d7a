.read examples/world.sql
