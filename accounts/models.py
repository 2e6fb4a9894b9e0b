import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import lookalikes
from accounts.names import LONGEST_NAME, is_email_address, name_key, shown_name, validate_name


class UserManager(DjangoUserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        return self.none() if "\0" in name else self.filter(name_key=name_key(name), is_guest=False)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class NameKeyField(models.TextField):  # type: ignore[type-arg]
    """Stores the name's key whenever a user is saved or inserted, even in bulk."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = name_key(model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


class _NameShapeField(models.TextField):  # type: ignore[type-arg]
    """Stores the name's look-alike key. Do not rename it: a released migration names it."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        shape = lookalikes.shape(model_instance.username)
        setattr(model_instance, self.attname, shape)
        return shape


class User(AbstractUser):
    username = models.CharField(
        _("name"),
        max_length=LONGEST_NAME,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": _("That name is taken.")},
    )
    name_key = NameKeyField(unique=True, editable=False)
    name_shape = _NameShapeField(db_index=True, editable=False, default="")
    # A guest has no password, and a name that nobody can type. It is shown by its nickname.
    is_guest = models.BooleanField(default=False, editable=False)
    nickname = models.CharField(max_length=LONGEST_NAME, blank=True, editable=False)
    # The language of the daily reminder. Empty for a player who has not asked for one.
    reminder_language = models.CharField(max_length=10, blank=True, editable=False)
    reminded_at = models.DateTimeField(null=True, editable=False)
    # The player prefers not to see ratings. Their games are rated all the same.
    hides_ratings = models.BooleanField(default=False, editable=False)
    # How often all this user's logins were ended. Logins and links are signed with the count.
    lockouts = models.PositiveIntegerField(default=0, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("login")
        verbose_name_plural = _("logins and permissions")
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_active=False), name="inactive_users"),
            models.Index(fields=["last_login"], condition=models.Q(is_guest=True), name="guests"),
        ]

    def clean(self) -> None:
        super().clean()
        try:
            self.check_name()
        except ValidationError as error:
            raise ValidationError({"username": error.messages}) from error

    def check_name(self) -> None:
        name, others = self.username, User.objects.exclude(pk=self.pk)
        if not name or User.objects.filter(pk=self.pk, username=name).exists():
            return
        if others.filter(name_key=name_key(name)).exists():
            raise ValidationError(_("That name is taken."))
        if is_email_address(name):
            text = _("Others will see this name, so put your email address in the email field.")
            raise ValidationError(text)
        lookalikes.check_new(name)
        similar = others.filter(name_shape=lookalikes.shape(name))
        if any(lookalikes.alike(name, other.username) for other in similar):
            raise ValidationError(_("That name looks too much like another player's."))

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Normalises a name with NFC, since Django's NFKC would turn ㅋㅋ into other letters."""
        return unicodedata.normalize("NFC", username) if isinstance(username, str) else username

    @property
    def has_powers(self) -> bool:
        return self.is_staff or self.is_superuser

    def is_last_superuser(self) -> bool:
        admins = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
        return list(admins.values_list("pk", flat=True)[:2]) == [self.pk]

    def get_session_auth_hash(self) -> str:
        # A count of 0 is left out, so that logins from before there was a count stay valid.
        signed = super().get_session_auth_hash()
        return f"{signed}{self.lockouts}" if self.lockouts else signed

    def __str__(self) -> str:
        return shown_name(self.username, self.is_guest, self.nickname)

    get_full_name = get_short_name = __str__


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    prefix = models.CharField(max_length=12)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.prefix}…"


class KeyFingerprint(models.Model):
    """A hash of the secret key that signs this site's logins. The table has one row."""

    digest = models.CharField(max_length=64)


class Attempt(models.Model):
    """One try at something throttled. It is stored so that all workers and servers count it."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)


class Mail(models.Model):
    """One email in the outbox. Its text is wiped when it leaves or is given up."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", verbose_name=_("player"))
    address = models.EmailField()
    subject = models.TextField(_("subject"))
    body = models.TextField()
    headers = models.JSONField(default=dict)
    tries = models.PositiveSmallIntegerField(_("tries"), default=0)
    # Null once it is sent or given up.
    next_try = models.DateTimeField(_("next try"), null=True, default=timezone.now, db_index=True)
    failure = models.TextField(_("last failure"), blank=True)
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("email")
        verbose_name_plural = _("outgoing email")

    def __str__(self) -> str:
        return self.subject
