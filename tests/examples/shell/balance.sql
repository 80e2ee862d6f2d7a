.read examples/balance.sql
