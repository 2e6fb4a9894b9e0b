import pytest


@pytest.fixture
def on_sqlite(transactional_db, settings, tmp_path, django_db_blocker, monkeypatch):
    """This process's own database, with an empty data folder."""
    if not settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"):
        pytest.skip("It is about SQLite's files")
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv("DATA_DIR", str(tmp_path))
    # Django's tests refuse a connection that the settings do not name, such as the backup's.
    with django_db_blocker.unblock():
        yield
