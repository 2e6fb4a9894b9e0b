"""What every request passes through: middleware, logins, errors and static files."""
