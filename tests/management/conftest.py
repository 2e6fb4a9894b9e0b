import pytest


@pytest.fixture
def on_sqlite(transactional_db, settings, tmp_path, django_db_blocker):
    """This process's own database, with an empty data folder."""
    if not settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"):
        pytest.skip("It is about SQLite's files")
    settings.DATA_DIR, settings.SECRET_KEY_FILE = tmp_path, tmp_path / "secret_key"
    # Django's tests refuse a connection that the settings do not name, such as the backup's.
    with django_db_blocker.unblock():
        yield
