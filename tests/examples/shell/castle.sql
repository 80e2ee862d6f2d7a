.read examples/castle.sql
