import json

import lucie_widget as lucie


def board(position):
    return "|".join(" ".join(map(str, fan)) for fan in position.fans)


def test_deals_and_redeals_equal_pysolfc(data):
    cases = json.loads((data / "deals.json").read_text())
    assert cases
    for case in cases:
        game = lucie.Game(int(case["deal"]), rules=case["rules"])
        assert board(game.position) == case["board"]
        for redeal in case.get("redeals", []):
            game.play(*redeal["moves"], "redeal")
            assert board(game.position) == redeal["board"]


def perft(position, depth):
    if depth == 1:
        return len(position.legal_moves)
    return sum(perft(position.play(move), depth - 1) for move in position.legal_moves)


def test_move_counts_equal_a_separate_brute_force(data):
    cases = json.loads((data / "perft.json").read_text())
    assert cases
    for case in cases:
        position = lucie.Position.parse(case["board"], rules=case["rules"], redeals_left=0)
        counts = [perft(position, depth + 1) for depth in range(len(case["counts"]))]
        assert counts == case["counts"], case
