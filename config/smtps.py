"""Mail for `smtps://`: TLS from the first byte."""

import ssl

from django.core.mail.backends.smtp import EmailBackend


class Backend(EmailBackend):
    """The scheme once meant STARTTLS, so a server that speaks only that is still reached.

    Either way the certificate is checked before the password is sent.
    """

    def open(self) -> bool | None:
        try:
            return super().open()
        except OSError as error:
            in_the_clear = isinstance(error, ssl.SSLError) and not isinstance(
                error, ssl.SSLCertVerificationError
            )
            # With no port named, that was 465, and STARTTLS is on 25.
            elsewhere = not self.port and isinstance(error, ConnectionError | TimeoutError)
            if not (self.use_ssl and (in_the_clear or elsewhere)):
                raise
        self.use_ssl, self.use_tls = False, True
        return super().open()
