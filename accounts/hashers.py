from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2(Argon2PasswordHasher):
    """Hashes with less memory and fewer cores than Django, which takes 100 MiB and every core.

    Its costs are still above OWASP's minimum of 19 MiB and two passes.
    """

    memory_cost = 32 * 1024
    time_cost = 2
    parallelism = 1

    def must_update(self, encoded: str) -> bool:
        """Replaces only a cheaper hash, since a new one logs its owner out everywhere else."""
        stored: dict[str, int] = self.decode(encoded)
        return stored["memory_cost"] < self.memory_cost or stored["time_cost"] < self.time_cost
