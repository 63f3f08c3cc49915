"""Settings, from the environment or a `.env` file. They are built once and passed down."""

import sys
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    drowning_db: Path = Field(default_factory=lambda: user_data_path("drowning-and-falling") / "drowning.db")
    drowning_shards: int = Field(default=1, ge=1, le=256)
    drowning_rate_limit: int = Field(default=50, ge=1)
    """Calls a second. Discord raises it for large bots that ask."""

    @field_validator("discord_token", mode="before")
    @classmethod
    def _as_pasted(cls, token: object) -> object:
        """Docker's env files keep quotes, and tokens get copied with spaces or their header's prefix."""
        if isinstance(token, str):
            return token.strip().strip("\"'").removeprefix("Bot ").strip() or None
        return token

    @field_validator("drowning_db")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        return path.expanduser()


def read_settings() -> Settings:
    """The settings, or an exit that says what is wrong with them."""
    try:
        return Settings()
    except ValidationError as error:
        sys.exit("\n".join(f"{str(each['loc'][0]).upper()}: {each['msg']}." for each in error.errors()))
    except UnicodeDecodeError:
        sys.exit("The .env file is not UTF-8 text. Save it again as UTF-8.")
