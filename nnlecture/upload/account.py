"""Signing in with the lecturer's own OAuth client."""

import sys
import webbrowser
from contextlib import redirect_stdout
from pathlib import Path

from google.oauth2.credentials import Credentials
from google_auth_oauthlib.flow import InstalledAppFlow
from oauthlib.oauth2 import OAuth2Error
from pydantic import BaseModel, ValidationError

from nnlecture.errors import InputError, LectureError
from nnlecture.upload.records import private_folder, save_privately

SCOPE = "https://www.googleapis.com/auth/youtube.force-ssl"  # youtube.upload omits captions
SIGN_IN = "Sign in with --client FILE, the JSON file of your OAuth client."


class Token(BaseModel):
    """What it takes to get access tokens. Those last an hour, and are never stored."""

    refresh_token: str
    token_uri: str
    client_id: str
    client_secret: str


def _token_file() -> Path:
    return private_folder() / "token.json"


def stored_credentials() -> Credentials:
    try:
        token = Token.model_validate_json(_token_file().read_bytes())
    except FileNotFoundError, ValidationError:
        raise InputError(
            f"You are not signed in to YouTube. {SIGN_IN} docs/publishing.md shows how to make one."
        ) from None
    return Credentials(token=None, **token.model_dump())


def sign_in(client_file: Path) -> None:
    """Ask for consent in the browser, and store the token."""
    flow = _flow_for(client_file)
    try:
        with redirect_stdout(sys.stderr):  # standard output is for the link alone
            credentials = flow.run_local_server(
                host="127.0.0.1",
                port=0,
                open_browser=_has_browser(),
                authorization_prompt_message="Sign in to YouTube at {url}",
                success_message="nnlecture has your answer. You can close this tab.",
                prompt="select_account consent",  # only a fresh consent brings a refresh token
            )
    except OAuth2Error as error:
        raise LectureError(
            f"Google refused the sign-in ({error.error}). Check that your account is a test user "
            f"of the client in {client_file}, try again, and allow the access that it asks for."
        ) from None
    except OSError:
        raise LectureError("Google cannot be reached. Check the connection.") from None
    save_privately(_token_file(), Token.model_validate(credentials, from_attributes=True))


def _flow_for(client_file: Path) -> InstalledAppFlow:
    mend = 'Download the JSON file of an OAuth client whose type is "Desktop app".'
    try:
        flow = InstalledAppFlow.from_client_secrets_file(client_file, [SCOPE])
    except OSError as error:
        raise InputError(f"{client_file}: {error.strerror}. {mend}") from None
    except ValueError, TypeError:
        raise InputError(f"{client_file} is not an OAuth client. {mend}") from None
    if flow.client_type != "installed" or "client_secret" not in flow.client_config:
        raise InputError(f"{client_file} is another type of OAuth client. {mend}")
    return flow


def _has_browser() -> bool:
    try:
        webbrowser.get()
    except webbrowser.Error:
        return False
    return True
