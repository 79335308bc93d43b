"""The table of runs: what the toy fells on a board, for each heading, in a thousand runs.

On an empty board his track depends on the board only in where he walks off it. So tracks are
filmed once, in the real physics, and then mirrored, turned to each heading and laid on any board.
"""

import math
from functools import cache, partial
from random import Random

import numpy as np

from dinotable.core.jobs import Steps, finish, remembered
from dinotable.games.dizzy.kernels.state import HEADINGS, MOVERS, SAMPLES
from dinotable.games.dizzy.rules.chance import floor_of
from dinotable.games.dizzy.rules.position import Position
from dinotable.physics.bodies import FRAMES_PER_SECOND, Point
from dinotable.physics.run import Floor, run_toy
from dinotable.physics.toy import (
    BODY_RADIUS,
    LEG_SPEED,
    SPRING_SECONDS,
    TAIL_RADIUS,
    TAIL_TIP,
    Spring,
)
from dinotable.sim.compiler import Ints, compiled, fingerprint, kernel
from dinotable.sim.disk_cache import kept

REACHES = (5.1, 6.0, 7.8)
"""By a mover's level in its stack: it falls if he comes this close to the print's centre (mm).

Fitted to the full physics on the same tracks. benchmarks/dizzy_runs.py checks them on others.
"""
LOWEST_REACH_GAINS = {1: 0.8, 6: 0.2, 11: 0, 16: -0.2, 22: -0.3, 32: -0.6, 50: -0.9, 100: -1.2}
"""By a print's radius, as a lighter push clears a smaller print (benchmarks/dizzy_reaches.py)."""
MOST_PRINTS_FOR_ALL_SAMPLES = 200
"""A board with more takes every second or fourth track, so that its table costs no more time."""
PRINTS_A_STEP = 800
"""Tracks are laid a few at a time, which keeps both the steps and the arrays small."""
_LONGEST_STRIDE = LEG_SPEED / FRAMES_PER_SECOND * 0.6


def runs_of(position: Position) -> Ints:
    """By heading, sample, seat and place: the most movers that stay standing. Do not change it."""
    return finish(runs_in_steps(position))


def runs_in_steps(position: Position) -> Steps[Ints]:
    paths = tuple(position.board.path_of(colour).prints for colour in position.options.colours)
    return _table(floor_of(position.board), paths, position.options.spring)


def warm_up() -> None:
    """Do what the first new board would have to wait for: film the tracks, and compile."""
    table = np.zeros((HEADINGS, 1, 1, 3), np.uint8)
    tracks = _tracks(finish(_filmed("normal")), np.arange(1))
    compiled(_lay_tracks)(tracks, np.zeros((2, 2)), np.zeros((1, 2)), table, 0, 0.0)


@remembered(3)
def _table(floor: Floor, paths: tuple[tuple[Point, ...], ...], spring: Spring) -> Steps[Ints]:
    def fill(table: Ints) -> Steps[None]:
        filmed, prints_in_all = (yield from _filmed(spring)), sum(map(len, paths))
        every = next(n for n in (1, 2, 4) if prints_in_all <= n * MOST_PRINTS_FOR_ALL_SAMPLES)
        edges, lowest = np.array([(0, 0), floor.size], float) - floor.centre, _lowest_reach(floor)
        spots = [np.array(prints, float) - floor.centre for prints in paths]
        stride = every * math.ceil(PRINTS_A_STEP / prints_in_all)
        for first in range(0, SAMPLES, stride):
            samples = table[:, first : first + stride]
            tracks = _tracks(filmed, np.arange(first, first + samples.shape[1], every))
            part = np.full_like(samples[:, ::every], MOVERS, order="C")
            for seat in range(len(paths)):
                compiled(_lay_tracks)(tracks, edges, spots[seat], part, seat, lowest)
                yield
            samples[:] = part.repeat(every, axis=1)

    shape = HEADINGS, SAMPLES, len(paths), max(map(len, paths)) + 2
    return kept(f"{_source()} {spring} {floor} {paths}", shape, np.uint8, fill)


def _lowest_reach(floor: Floor) -> float:
    """The movers above the lowest only topple, whatever the size of the print."""
    gain = np.interp(floor.spot_radius, [*LOWEST_REACH_GAINS], [*LOWEST_REACH_GAINS.values()])
    return REACHES[0] + float(gain)


@cache
def _source() -> str:
    return fingerprint(_film)


def _tracks(filmed: Ints, samples: Ints) -> Ints:
    """By sample and pose: x, y and the tail's direction, setting off from (0, 0) to the top.

    The second half of the samples mirrors the first.
    """
    x, y, angle = filmed[samples % len(filmed)].astype(float).transpose(2, 0, 1)
    side = np.where(samples < len(filmed), 1.0, -1.0)[:, None]
    return np.ascontiguousarray(np.stack([side * x, y, -side * np.sin(angle), np.cos(angle)], -1))


@remembered(len(SPRING_SECONDS))
def _filmed(spring: Spring) -> Steps[Ints]:
    # Two poses for each frame of the film, or a spinning tail would jump over prints.
    poses = 2 * round(SPRING_SECONDS[spring][1] * FRAMES_PER_SECOND) + 1
    shape = SAMPLES // 2, poses, 3
    return kept(f"{_source()} {spring} tracks", shape, np.float32, partial(_film, spring))


def _film(spring: Spring, tracks: Ints) -> Steps[None]:
    endless = Floor((4000, 4000), (2000, 2000), 0)
    for sample, track in enumerate(tracks):
        film = run_toy(endless, [], 0, Random(f"track {sample}"), spring).film
        poses = np.array(film["toy"]) - (*endless.centre, 0)
        for axis in range(3):
            track[:, axis] = np.interp(np.arange(len(track)) / 2, range(len(poses)), poses[:, axis])
        yield


def _lay_tracks(
    tracks: Ints, edges: Ints, spots: Ints, table: Ints, seat: int, lowest: float
) -> None:
    for heading in range(HEADINGS):
        angle = math.tau * heading / HEADINGS
        sin, cos = math.sin(angle), math.cos(angle)
        for sample in range(len(tracks)):
            poses = _poses_on_board(tracks[sample], edges, sin, cos)
            for spot in range(len(spots)):
                x, y = spots[spot, 0], spots[spot, 1]
                x, y = x * cos + y * sin, y * cos - x * sin
                gap = _closest_gap(tracks[sample], poses, x, y, lowest)
                if gap < REACHES[2]:
                    standing = int(gap >= lowest) + int(gap >= REACHES[1])
                    table[heading, sample, seat, spot + 1] = standing


@kernel
def _poses_on_board(track: Ints, edges: Ints, sin: float, cos: float) -> int:
    for pose in range(2, len(track), 2):
        x = track[pose, 0] * cos - track[pose, 1] * sin
        y = track[pose, 0] * sin + track[pose, 1] * cos
        if not (edges[0, 0] <= x <= edges[1, 0] and edges[0, 1] <= y <= edges[1, 1]):
            return pose + 1
    return len(track)


@kernel
def _closest_gap(track: Ints, poses: int, x: float, y: float, lowest: float) -> float:
    """Between a spot and his body or tail. It is exact only where it decides something."""
    gap, pose = math.inf, 0
    while pose < poses and gap >= lowest:
        across, down = x - track[pose, 0], y - track[pose, 1]
        apart = math.sqrt(across * across + down * down)
        out_of_reach = apart - TAIL_TIP - REACHES[2]
        if out_of_reach > 0:
            pose += 1 + int(out_of_reach / _LONGEST_STRIDE)
            continue
        along = across * track[pose, 2] + down * track[pose, 3]
        along = min(max(along, 0.0), TAIL_TIP - TAIL_RADIUS)
        across, down = across - along * track[pose, 2], down - along * track[pose, 3]
        gap = min(gap, apart - BODY_RADIUS, math.sqrt(across * across + down * down) - TAIL_RADIUS)
        pose += 1
    return gap
