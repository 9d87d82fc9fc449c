"""Other libraries, each used in the fastest way that we know.

Each function takes a stack of grids, 0 for open and 1 for wall, and starts from the top left corner
of each. It returns the moves to the bottom right corner, or to every cell, with -1 for none; or the
number of cells that can be reached. Whatever can be done once for the stack is.
"""

from collections.abc import Callable
from typing import Any

import cv2
import dijkstra3d
import networkx
import numpy as np
import pyastar2d.astar_wrapper
import scipy.ndimage
import scipy.sparse
import scipy.sparse.csgraph
import skimage.graph
import tcod.path
from numpy.typing import NDArray

Walls = NDArray[np.uint8]
Solver = Callable[[Walls], NDArray[np.integer[Any]]]


def _edges(walls: Walls) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The graph of a whole stack in compressed sparse rows: targets, and each cell's offset."""
    free = walls == 0
    cols = walls.shape[2]
    doors = np.zeros((*walls.shape, 4), dtype=bool)
    doors[:, 1:, :, 0] = doors[:, :-1, :, 3] = free[:, 1:] & free[:, :-1]
    doors[:, :, 1:, 1] = doors[:, :, :-1, 2] = free[:, :, 1:] & free[:, :, :-1]
    found = np.flatnonzero(doors).astype(np.int32)
    targets = (found >> 2) + np.array([-cols, -1, 1, cols], dtype=np.int32)[found & 3]
    degrees = (doors.view(np.uint32).ravel() * np.uint32(0x01010101)) >> 24
    offsets = np.zeros(walls.size + 1, dtype=np.int32)
    np.cumsum(degrees, out=offsets[1:])
    return targets, offsets


def scipy_csgraph(walls: Walls) -> NDArray[np.int64]:
    """One breadth-first search for many mazes, from an extra vertex joined to every start."""
    cells = walls[0].size
    lengths = []
    for group in np.array_split(walls, min(len(walls), max(1, walls.size >> 18))):
        targets, offsets = _edges(group)
        root = group.size
        starts = np.arange(0, root, cells, dtype=np.int32)
        targets = np.concatenate([targets, starts])
        offsets = np.append(offsets, np.int32(len(targets)))
        graph = scipy.sparse.csr_matrix((np.ones(len(targets)), targets, offsets), (root + 1,) * 2)
        order, parents = scipy.sparse.csgraph.breadth_first_order(graph, root)
        # The order is level by level, so each level ends where the next one's parents begin.
        place = np.full(root + 1, -1, dtype=np.int32)
        place[order] = np.arange(len(order), dtype=np.int32)
        parent_places = place[parents[order[1:]]]
        level_ends = [1]
        while level_ends[-1] < len(order):
            level_ends.append(1 + int(parent_places.searchsorted(np.int32(level_ends[-1]))))
        lengths.append(np.searchsorted(level_ends, place[starts + cells - 1], side="right") - 1)
    return np.concatenate(lengths).astype(np.int64)


def networkx_search(walls: Walls) -> NDArray[np.int64]:
    """Bidirectional breadth-first search, on a graph made from a list of edges."""
    cells = np.arange(walls[0].size).reshape(walls[0].shape)
    goal = cells.size - 1
    lengths = []
    for free in walls == 0:
        left = cells[:, :-1][free[:, :-1] & free[:, 1:]]
        upper = cells[:-1][free[:-1] & free[1:]]
        graph = networkx.Graph()
        graph.add_nodes_from((0, goal))
        graph.add_edges_from(zip(left.tolist(), (left + 1).tolist(), strict=True))
        graph.add_edges_from(zip(upper.tolist(), (upper + free.shape[1]).tolist(), strict=True))
        try:
            lengths.append(len(networkx.bidirectional_shortest_path(graph, 0, goal)) - 1)
        except networkx.NetworkXNoPath:
            lengths.append(-1)
    return np.array(lengths)


def scikit_image(walls: Walls) -> NDArray[np.int64]:
    """The minimum cost path class, which stops at the goal."""
    goal = (walls.shape[1] - 1, walls.shape[2] - 1)
    costs = []
    for weights in np.where(walls, -1.0, 1.0):
        found, _ = skimage.graph.MCP(weights, fully_connected=False).find_costs([(0, 0)], [goal])
        costs.append(found[goal] - 1)
    return np.where(np.isfinite(costs), costs, -1).astype(np.int64)


def pyastar(walls: Walls) -> NDArray[np.int64]:
    """A*, through the compiled function, without the checks of its Python wrapper."""
    count, rows, cols = walls.shape
    search = pyastar2d.astar.astar
    lengths = []
    for weights in np.where(walls, np.float32("inf"), np.float32(1)).reshape(count, -1):
        path = search(weights, rows, cols, 0, rows * cols - 1, False, 0)
        lengths.append(-1 if path is None else len(path) - 1)
    return np.array(lengths)


def tcod_astar(walls: Walls) -> NDArray[np.int64]:
    """A*, with one path finder whose costs are overwritten for each maze."""
    costs = np.ones(walls.shape[1:], dtype=np.int8)
    goal = (walls.shape[1] - 1, walls.shape[2] - 1)
    finder = tcod.path.AStar(costs, diagonal=0)
    lengths = []
    for free in walls == 0:
        costs[:] = free
        lengths.append(len(finder.get_path(0, 0, *goal)) or -1)
    return np.array(lengths)


def tcod_fields(walls: Walls) -> NDArray[np.int32]:
    """Dijkstra's algorithm, into one array made beforehand."""
    far = np.iinfo(np.int32).max
    fields = np.full(walls.shape, far, dtype=np.int32)
    fields[:, 0, 0] = 0
    for field, costs in zip(fields, walls ^ 1, strict=True):
        tcod.path.dijkstra2d(field, costs, 1, 0, out=field)
    fields[fields == far] = -1
    return fields


def dijkstra3d_fields(walls: Walls) -> NDArray[np.int32]:
    """The distance transform on a mask. Its metric is Euclidean, so a table of four-way links keeps
    it from cutting corners."""
    straight = np.full(walls.shape[:0:-1], 0b1111, dtype=np.uint32, order="F")
    fields = np.empty(walls.shape, dtype=np.int32)
    for field, free in zip(fields, walls ^ 1, strict=True):
        found = dijkstra3d.euclidean_distance_field(free.T, (0, 0), voxel_graph=straight).T
        field[:] = np.where(np.isfinite(found), found, -1)
    return fields


def _side_by_side(walls: Walls) -> NDArray[np.uint8]:
    """The open cells of the whole stack as one image, with a row of wall under each maze."""
    free = np.zeros((len(walls), walls.shape[1] + 1, walls.shape[2]), dtype=np.uint8)
    np.equal(walls, 0, out=free[:, :-1].view(bool))
    return free.reshape(-1, walls.shape[2])


def opencv_labels(walls: Walls) -> NDArray[np.int64]:
    """One call labels the whole stack and measures its components."""
    cv2.setNumThreads(1)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(_side_by_side(walls), connectivity=4)
    return np.asarray(stats[labels[:: walls.shape[1] + 1, 0], cv2.CC_STAT_AREA], dtype=np.int64)


def opencv_flood(walls: Walls) -> NDArray[np.int64]:
    """A flood fill from each start, which returns its area."""
    return np.array([cv2.floodFill(image, None, (0, 0), 2, flags=4)[0] for image in walls.copy()])


def scipy_labels(walls: Walls) -> NDArray[np.int64]:
    """One call labels the whole stack."""
    labels, _ = scipy.ndimage.label(_side_by_side(walls))
    return np.asarray(np.bincount(labels.ravel())[labels[:: walls.shape[1] + 1, 0]])


PYTHON_PEERS: dict[str, dict[str, Solver]] = {
    "length": {
        "SciPy csgraph": scipy_csgraph,
        "NetworkX": networkx_search,
        "scikit-image": scikit_image,
        "pyastar2d": pyastar,
        "tcod A*": tcod_astar,
    },
    "field": {"tcod Dijkstra": tcod_fields, "dijkstra3d": dijkstra3d_fields},
    "reachable": {
        "OpenCV labelling": opencv_labels,
        "OpenCV flood fill": opencv_flood,
        "SciPy labelling": scipy_labels,
    },
}
