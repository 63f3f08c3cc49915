"""Public answers that quote players, such as `/hall`. Each is edited when its words are erased."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.delivery import components, permissions
from bot.delivery.channel.client import ChannelClient, Parked
from bot.delivery.channel.send_keys import tag_from
from bot.delivery.interactions import replies
from bot.delivery.rate_limits.old_edits import OldEdits, OldEditsCapped
from bot.errors import StoreError
from bot.limiter import Limiter
from bot.retrying import Backoff, Job
from bot.rules.model import Model
from bot.rules.refusal import Refusal
from bot.screens.layout import Colour, Screen, screen
from bot.screens.presenter import AnswerKind
from bot.store import public_answers
from bot.tables.core.service import Tables

log = logging.getLogger(__name__)

_NO_USER = 0
_FIRST_RETRY_SECONDS = 60
_LONGEST_RETRY_SECONDS = 24 * 3600


def _tag_of(id: int) -> int:
    return tag_from(f"post/{id}")


async def _find_post(channel: ChannelClient, id: int) -> int | None:
    recent = await channel.own_recent_messages(back_to=id)
    return next((each.id for each in recent if components.tag_of(each) == _tag_of(id)), None)


class PublicAnswers:
    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        kinds: Sequence[AnswerKind],
        old_edits: OldEdits,
        heavy_work: Limiter,
    ) -> None:
        self._heavy_work = heavy_work
        self._old_edits = old_edits
        self._client = client
        self._db = tables.db
        self._kinds = kinds
        self._editing = Job(self._edit_all_stale)
        self._backoff = Backoff.doubling(_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS)
        tables.erasure_listeners.append(lambda channels: self.edit_stale())

    async def give(self, interaction: discord.Interaction, shown: Model) -> None:
        """Answer in public. Where the bot could never edit the answer, it keeps no record of it."""
        if permissions.can_edit_later(interaction):
            await self.give_prepared(interaction, await self.prepare(interaction, shown))
        else:
            await replies.announce(interaction, self._kind_of(shown).draw(shown))

    async def prepare(self, interaction: discord.Interaction, shown: Model) -> Screen:
        """Store an answer where erasure finds it, and draw it. Then call `give_prepared` or `cancel`."""
        kind = self._kind_of(shown)
        channel = interaction.channel_id or 0
        guild = interaction.guild_id or 0
        stored = await asyncio.to_thread(shown.to_json)
        await self._db.write(public_answers.add(interaction.id, channel, guild, kind.name, stored))
        return await asyncio.to_thread(kind.draw, shown)

    async def cancel(self, interaction: discord.Interaction) -> None:
        await self._db.write(public_answers.remove(interaction.id))

    async def give_prepared(
        self, interaction: discord.Interaction, drawn: Screen, game: str | None = None
    ) -> None:
        """Give a prepared answer. One about a `game` replaces any earlier one about it in the channel."""
        message = await replies.announce_and_identify(interaction, drawn)
        await self._db.write(
            public_answers.set_message(interaction.id, message),
            *([public_answers.replace_earlier(interaction.id, game)] if game else []),
        )
        await self._edit_any_stale()

    async def post(self, id: int, channel: int, guild: int, shown: Model) -> None:
        """Send a message that nobody asked for, unless an earlier try with this id got through.

        The id stands in for an interaction's, so it must be dated before the first try.
        """
        kind = self._kind_of(shown)
        client = ChannelClient(self._client, channel, self._old_edits)
        was_tried = await public_answers.is_known(self._db, id)
        message = await _find_post(client, id) if was_tried else None
        if message is None:
            record = public_answers.add(id, channel, guild, kind.name, shown.to_json())
            await self._db.write(public_answers.remove(id), record)
            message = (await client.send(replace(kind.draw(shown), tag=_tag_of(id)), nonce=f"post/{id}")).id
        await self._db.write(public_answers.set_message(id, message))
        await self._edit_any_stale()

    def _kind_of(self, shown: Model) -> AnswerKind:
        return next(each for each in self._kinds if isinstance(shown, each.model))

    async def _edit_any_stale(self) -> None:
        """An erasure may have come while a message was on its way."""
        if await public_answers.stale(self._db):
            self.edit_stale()

    def edit_stale(self) -> None:
        """Edit the answers whose words were erased, in the background, until all are done."""
        self._backoff.reset()
        self._editing.run_now()

    async def stop(self) -> None:
        await self._editing.stop()

    async def _edit_all_stale(self) -> float | None:
        try:
            if all([await self._edit(id) for id in await public_answers.stale(self._db)]):
                return None
        except StoreError as error:
            log.error("Old answers are not yet rewritten. %s", error)
        return self._backoff.count_failure()

    async def _edit(self, id: int) -> bool:
        """Try to edit one answer. Return False if it must be tried again."""
        answer = await public_answers.read(self._db, id)
        if answer is None:
            return True
        channel = ChannelClient(self._client, answer.channel, self._old_edits)
        try:
            # A crash can come between giving an answer and recording its message.
            message = (
                answer.message or await channel.answer_to(answer.id) or await _find_post(channel, answer.id)
            )
            if message is None and self._may_still_be_given(answer):
                return False
            edited = (
                await self._edit_in_its_turn(channel, message, await self._redraw(answer))
                if message
                else None
            )
        except (Parked, OldEditsCapped, Refusal, *replies.FAILURES) as error:
            if not (isinstance(error, Parked) and error.gone):
                log.info("Channel %s: an old answer is not yet rewritten (%r)", answer.channel, error)
                return False
            edited = None
        is_kept = edited and answer.kind != public_answers.REPLACED
        await self._db.write(public_answers.edited(answer) if is_kept else public_answers.remove(answer.id))
        return True

    def _may_still_be_given(self, answer: public_answers.Stale) -> bool:
        age = discord.utils.utcnow() - discord.utils.snowflake_time(answer.id)
        return age.total_seconds() < replies.TOKEN_SECONDS

    async def _edit_in_its_turn(
        self, channel: ChannelClient, message: int, shown: Screen
    ) -> discord.Message | None:
        """Edit an answer, waiting briefly for the cap on old edits: a channel may have many to edit."""
        try:
            return await channel.edit(message, shown, can_wait=True)
        except OldEditsCapped as cap:
            if cap.wait > _FIRST_RETRY_SECONDS:
                raise
            await asyncio.sleep(cap.wait)
        return await channel.edit(message, shown, can_wait=True)

    async def _redraw(self, answer: public_answers.Stale) -> Screen:
        async with self._heavy_work.turn(_NO_USER):
            return await asyncio.to_thread(self._draw, answer)

    def _draw(self, answer: public_answers.Stale) -> Screen:
        if answer.kind == public_answers.REPLACED:
            return screen(Colour.PLAIN, "-# This has been shared again, further down.")
        try:
            [kind] = (each for each in self._kinds if each.name == answer.kind)
            return replace(kind.draw(kind.model.from_json(answer.shown)), tag=_tag_of(answer.id))
        except ValueError:
            return screen(Colour.PLAIN, "This answer is out of date. Ask again to see it.")
