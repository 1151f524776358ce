"""simcord's page on the demo's channel, with the bot's emoji in it. It needs the demo's extra."""

from collections.abc import Collection, Sequence

from simcord import ChannelHandle, Env, MemberActor
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker

from bot.gateway.delivery.emoji import DiceEmoji, picture_of
from bot.ui.dice_faces import SIZE


class _Media(MediaWorker):
    """simcord checks each image in a new process, and gives up on any that queue behind eight.

    A handful of dice would take seconds, or not show, so the bot's own faces go straight through.
    """

    def __init__(self, faces: Collection[bytes]) -> None:
        super().__init__()
        self._faces = faces

    async def validate(
        self, key: str, blob: bytes, *, media_time: float | None = None
    ) -> MediaInfo:
        if blob in self._faces:
            return MediaInfo("PNG", SIZE, SIZE, 1, 4 * SIZE**2, blob, "image/png", capture=blob)
        return await super().validate(key, blob, media_time=media_time)


def page(
    env: Env,
    channel: ChannelHandle,
    viewers: Sequence[MemberActor],
    emoji: DiceEmoji,
    port: int | None,
) -> Preview:
    """simcord keeps an emoji's name and id, but has to be handed its picture."""
    assets = {
        f"{CDN_BASE}/emojis/{id}.png": (f"{id}.png", picture_of(face))
        for face, id in emoji.ids.items()
    }
    preview = env.preview(channel, viewers=viewers, layout="channel", port=port, assets=assets)
    preview._media_worker = _Media({picture for _, picture in assets.values()})
    return preview
