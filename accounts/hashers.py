from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2(Argon2PasswordHasher):
    """Above OWASP's minimum of 19 MiB and two passes. Django's takes 100 MiB and every core."""

    memory_cost = 32 * 1024
    time_cost = 2
    parallelism = 1

    def must_update(self, encoded: str) -> bool:
        """A costlier hash stays: a new one would log its owner out everywhere else."""
        stored = self.decode(encoded)
        return bool(
            stored["memory_cost"] < self.memory_cost or stored["time_cost"] < self.time_cost
        )
