"""Lines of `greenroom doctor`. They post nothing."""

from pathlib import Path

from greenroom import UserError, require_extra
from greenroom_twitch.settings import TwitchSettings

NO_LOGIN_TO_POST = "Posting to Twitch needs a login. Run `greenroom twitch login`."


def require_twitchio() -> None:
    try:
        require_extra("twitch", "twitchio")
    except UserError as error:
        raise UserError(f"Follows and redemptions are off. {error}") from None


async def chat(settings: TwitchSettings, data: Path) -> str:
    import aiohttp

    from greenroom_twitch.chat import join
    from greenroom_twitch.network import open_session

    try:
        async with open_session() as session:
            await (await join(session, settings, lambda message: None)).close()
    except (aiohttp.ClientError, TimeoutError) as error:
        advice = "Check the network, and `url` under [plugins.twitch]."
        cause = str(error) or "no answer"
        raise UserError(f"Twitch's chat is out of reach ({cause}). {advice}") from None
    except ConnectionError as error:
        raise UserError(f"Twitch's chat: {error}.") from None
    return f"joined #{settings.channel}"


async def login(settings: TwitchSettings, data: Path) -> str:
    from greenroom_twitch.account import Account
    from greenroom_twitch.login import LoginFile

    if not (saved := (file := LoginFile(data)).read()):
        if settings.posts:
            raise UserError(NO_LOGIN_TO_POST)
        return "none. `greenroom twitch login` adds follows, redemptions and the viewer count"
    try:
        await Account(file, saved, lambda secret: None).check()
    except ConnectionError as error:
        advice = "Check the network."
        raise UserError(f"Twitch's login server is out of reach ({error}). {advice}") from None
    if settings.wants_events:
        require_twitchio()
    if settings.redemptions and saved.name != settings.channel:
        return f"logged in as {saved.name}. Redemptions need the login of {settings.channel}"
    return f"logged in as {saved.name}"
