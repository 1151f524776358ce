"""Serves simcord's page for the demo's channel, with the dice emoji. It needs the demo's extra."""

from collections.abc import Collection, Sequence

from simcord import ChannelHandle, Env, MemberActor
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview

from bot.gateway.delivery.emoji import DiceEmoji, picture_of
from bot.ui.dice_faces import SIZE


def page(
    env: Env,
    channel: ChannelHandle,
    viewers: Sequence[MemberActor],
    emoji: DiceEmoji,
    port: int | None,
) -> Preview:
    """Returns the page. simcord keeps an emoji's name and id, but has to be given its picture."""
    assets = {
        f"{CDN_BASE}/emojis/{id}.png": (f"{id}.png", picture_of(face))
        for face, id in emoji.ids.items()
    }
    preview = env.preview(channel, viewers=viewers, layout="channel", port=port, assets=assets)
    trust_pictures(preview, {picture for _, picture in assets.values()})
    return preview


def trust_pictures(preview: Preview, pictures: Collection[bytes]) -> None:
    """Lets the bot's own dice faces skip simcord's check of images, through its private API.

    simcord checks each image in a new process, and gives up on any that queue behind eight.
    """
    from simcord.preview._media import MediaInfo, MediaWorker

    class Trusting(MediaWorker):
        async def validate(
            self, key: str, blob: bytes, *, media_time: float | None = None
        ) -> MediaInfo:
            if blob in pictures:
                return MediaInfo("PNG", SIZE, SIZE, 1, 4 * SIZE**2, blob, "image/png", capture=blob)
            return await super().validate(key, blob, media_time=media_time)

    preview._media_worker = Trusting()
