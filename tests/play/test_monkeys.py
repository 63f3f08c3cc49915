import random
import re

import pytest

from tests.monkey import Monkey, check_traffic


@pytest.mark.parametrize("pace", ["live", "play-by-post"])
async def test_random_stale_and_doubled_presses_with_the_strangest_text_at_eight_seats(env, c, pace):
    chance = random.Random(pace)
    monkey = Monkey(c, chance)
    c.people[1:8] = [c.guild.add_member(env.create_user(f"user{n}"), nick=monkey.text(32)) for n in range(7)]
    await c.start(8, pace=pace, cards=24)
    for visits in range(1, 1000):
        await monkey.visit(chance.choice(c.people))
        if chance.random() < 0.03:
            await env.advance_time(95)
        game = (await c.table()).game
        secrets = [postit.scene.text for seat in game.seats for postit in seat.hand if not postit.scene.by]
        assert not any(secret in str(c.card.components) for secret in secrets)
        if visits >= 110 and " or less" in c.story:  # On some dice, the first roll takes longer.
            break
    assert not any(secret in c.story for secret in secrets) and " or less" in c.story
    check_traffic(env.http_requests)


def characters(node):
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(characters, [*node.get("options", ()), *node.get("choices", ())]))


def check_node(node):
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"]) and 1 < len(node["description"]) <= 100, node[
        "name"
    ]
    assert len(node.get("options", ())) <= 25 and len(node.get("choices", ())) <= 25
    assert node["type"] != 3 or node.get("choices") or node.get("max_length"), f"{node['name']} has no limit"
    required = [option.get("required", False) for option in node.get("options", ())]
    assert required == sorted(required, reverse=True)
    for option in node.get("options", ()):
        check_node(option)


async def test_the_command_tree_is_within_discords_limits(env):
    tree = [command.to_dict(env.bot.tree) for command in env.bot.tree.get_commands()]
    assert len(tree) <= 100
    for command in tree:
        assert characters(command) <= 8000 and command["contexts"] and command["integration_types"]
        if command["type"] == 1:
            check_node(command)
