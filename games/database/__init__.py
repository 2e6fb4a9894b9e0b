"""Quick and consistent ways to run a query. They know nothing of the games."""
