// Approximate minimum degree (Amestoy, Davis and Duff). The neighbours of a removed corner are not
// joined pair by pair: the corner stays as a clique that lists them, and swallows the cliques that
// it belonged to. Corners with the same neighbours become one, of a greater weight.
//
// Leaves and the cells of corridors have the least degree, so trees are stripped and corridors
// contracted before the core is touched. They share one queue, in which a changed corner goes to
// the back, so each round halves every chain and the forest's height is logarithmic.
#include "engine/maps/elimination.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace bitmaze {
namespace {

constexpr int32_t kNobody = -1;

// First-in first-out queues by degree; degrees within about a quarter of each other share one.
class DegreeQueues {
 public:
  explicit DegreeQueues(int32_t size) : size_(size), chain_(size + kQueues) {
    for (int32_t i = 0; i < size + kQueues; ++i) chain_[i] = {i, i};
  }

  void Push(int32_t corner, int32_t degree) {
    const auto clamped = static_cast<uint32_t>(std::max(degree, 2));
    const int shift = std::max(0, static_cast<int>(std::bit_width(clamped)) - 3);
    const int32_t queue = 4 * shift + static_cast<int32_t>(clamped >> shift);
    lowest_ = std::min(lowest_, queue);
    const int32_t head = size_ + queue;
    chain_[corner] = {chain_[head].before, head};
    chain_[chain_[head].before].after = corner;
    chain_[head].before = corner;
  }

  void Remove(int32_t corner) {
    const Link link = chain_[corner];
    chain_[link.before].after = link.after;
    chain_[link.after].before = link.before;
  }

  int32_t Pop() {
    for (; lowest_ < kQueues; ++lowest_) {
      const int32_t corner = chain_[size_ + lowest_].after;
      if (corner >= size_) continue;
      Remove(corner);
      return corner;
    }
    return kNobody;
  }

 private:
  static constexpr int32_t kQueues = 128;

  struct Link {
    int32_t before;
    int32_t after;
  };

  int32_t size_;
  int32_t lowest_ = kQueues;
  std::vector<Link> chain_;  // Rings, with the queues' heads after the corners.
};

class MinimumDegree {
 public:
  explicit MinimumDegree(const CornerGraph& graph)
      : nodes_(graph.size()), queues_(graph.size()), owners_(graph.size(), kNobody) {
    lists_.reserve(3 * graph.links.size());
    lists_ = graph.links;
    pivots_.reserve(graph.size());
    for (int32_t i = 0; i < graph.size(); ++i) {
      const auto degree = static_cast<int32_t>(graph.LinksOf(i).size());
      nodes_[i] = {.first = graph.first_link[i], .length = degree, .degree = degree};
      queues_.Push(i, degree);
    }
  }

  bool Run(int64_t most_links) {
    int64_t links = 0;
    for (int32_t pivot = queues_.Pop(); pivot != kNobody; pivot = queues_.Pop()) {
      pivots_.push_back(pivot);
      FormClique(pivot);
      MeasureCliques(pivot);
      PruneLists(pivot);
      MergeTwins(pivot);
      Requeue(pivot);
      links += LinksOf(nodes_[pivot]);
      if (links > most_links) return false;
    }
    return true;
  }

  Elimination Finish() {
    AbsorbSimilarChildren();
    return InPostorder();
  }

 private:
  enum class State : uint8_t { kCorner, kMerged, kClique, kAbsorbed };

  // A corner lists its cliques, then the corners that it is still linked to directly.
  struct Node {
    int32_t first = 0;
    int32_t length = 0;
    int32_t cliques = 0;
    int32_t weight = 1;
    int32_t degree = 0;      // Of a clique: the weight of its members.
    int32_t seen = kNobody;  // The last pivot whose step met this node.
    int32_t outside = 0;     // The weight of its members or neighbours outside that pivot's clique.
    State state = State::kCorner;
  };

  static int64_t LinksOf(const Node& clique) {
    const int64_t weight = clique.weight;
    return weight * clique.degree + weight * (weight - 1) / 2;
  }

  std::span<int32_t> ListOf(int32_t node) {
    return std::span(lists_).subspan(nodes_[node].first, nodes_[node].length);
  }

  void Merge(int32_t node, int32_t into) {
    nodes_[into].weight += nodes_[node].weight;
    nodes_[node].state = State::kMerged;
    owners_[node] = into;
  }

  void AbsorbClique(int32_t clique, int32_t pivot) {
    nodes_[clique].state = State::kAbsorbed;
    owners_[clique] = pivot;
  }

  void FormClique(int32_t pivot) {
    Node& node = nodes_[pivot];
    node.state = State::kClique;
    const auto first = static_cast<int32_t>(lists_.size());
    const auto take = [&](int32_t from, int32_t count) {
      for (int32_t at = from; at < from + count; ++at) {
        const int32_t member = lists_[at];
        if (nodes_[member].state != State::kCorner || nodes_[member].seen == pivot) continue;
        nodes_[member].seen = pivot;
        queues_.Remove(member);
        lists_.push_back(member);
      }
    };
    for (int32_t i = 0; i < node.cliques; ++i) {
      const int32_t clique = lists_[node.first + i];
      take(nodes_[clique].first, nodes_[clique].length);
      AbsorbClique(clique, pivot);
    }
    take(node.first + node.cliques, node.length - node.cliques);
    node.first = first;
    node.length = static_cast<int32_t>(lists_.size()) - first;
  }

  void MeasureCliques(int32_t pivot) {
    for (const int32_t member : ListOf(pivot)) {
      const int32_t weight = nodes_[member].weight;
      for (const int32_t other : ListOf(member).first(nodes_[member].cliques)) {
        Node& clique = nodes_[other];
        clique.outside = (clique.seen == pivot ? clique.outside : clique.degree) - weight;
        clique.seen = pivot;
      }
    }
  }

  // Drops from each member's list what the new clique covers, and adds that clique, for which there
  // is then room. A member with no other neighbours leaves with the pivot.
  void PruneLists(int32_t pivot) {
    signatures_.clear();
    for (const int32_t member : ListOf(pivot)) {
      Node& node = nodes_[member];
      const std::span<int32_t> list = ListOf(member);
      int32_t kept = 0;
      int64_t outside = 0;
      uint32_t signature = 0;
      const auto keep = [&](int32_t other, int32_t weight) {
        list[kept++] = other;
        outside += weight;
        signature += other;
      };
      for (const int32_t other : list.first(node.cliques)) {
        if (nodes_[other].state != State::kClique) continue;
        nodes_[other].outside == 0 ? AbsorbClique(other, pivot)
                                   : keep(other, nodes_[other].outside);
      }
      const int32_t cliques = kept;
      for (const int32_t other : list.subspan(node.cliques)) {
        const Node& neighbour = nodes_[other];
        if (neighbour.state == State::kCorner && neighbour.seen != pivot) {
          keep(other, neighbour.weight);
        }
      }
      if (kept == 0) {
        Merge(member, pivot);
        continue;
      }
      list[kept] = list[cliques];
      list[cliques] = pivot;
      node.cliques = cliques + 1;
      node.length = kept + 1;
      node.outside = static_cast<int32_t>(std::min<int64_t>(outside, node.degree));
      signatures_.push_back(uint64_t{signature} << 32 | static_cast<uint32_t>(member));
    }
  }

  void MergeTwins(int32_t pivot) {
    if (nodes_[pivot].length <= 2) return;
    std::sort(signatures_.begin(), signatures_.end());
    for (size_t i = 0, first = 0; i < signatures_.size(); ++i) {
      if (signatures_[i] >> 32 != signatures_[first] >> 32) first = i;
      if (i == first) continue;
      const auto member = static_cast<int32_t>(signatures_[i]);
      const auto model = static_cast<int32_t>(signatures_[first]);
      const std::span<int32_t> own = ListOf(member);
      const std::span<int32_t> other = ListOf(model);
      if (std::is_permutation(own.begin(), own.end(), other.begin(), other.end())) {
        Merge(member, model);
      }
    }
  }

  void Requeue(int32_t pivot) {
    Node& clique = nodes_[pivot];
    const std::span<int32_t> members = ListOf(pivot);
    clique.length = 0;
    clique.degree = 0;
    for (const int32_t member : members) {
      if (nodes_[member].state != State::kCorner) continue;
      members[clique.length++] = member;
      clique.degree += nodes_[member].weight;
    }
    for (const int32_t member : ListOf(pivot)) {
      Node& node = nodes_[member];
      node.degree =
          std::min(node.outside + clique.degree - node.weight, static_cast<int32_t>(nodes_.size()));
      queues_.Push(member, node.degree);
    }
  }

  // Each group costs a query a gather and a scatter, so a child that has nearly the neighbours of
  // its parent joins it.
  void AbsorbSimilarChildren() {
    for (const int32_t pivot : pivots_) {
      const int32_t parent = owners_[pivot];
      if (parent == kNobody) continue;
      const int32_t own = nodes_[pivot].degree;
      const int32_t added = nodes_[parent].weight + nodes_[parent].degree - own;
      if (own > 2 && added <= 2 + own / 4) Merge(pivot, parent);
    }
  }

  // The pivot of the group that holds a node.
  int32_t GroupOf(int32_t node) {
    int32_t group = node;
    while (nodes_[group].state == State::kMerged) group = owners_[group];
    while (node != group) node = std::exchange(owners_[node], group);
    return group;
  }

  // A subtree takes a range of the groups, and one of the corners, and its root the end of each.
  Elimination InPostorder() {
    struct Range {
      int32_t groups = 0;
      int32_t corners = 0;
    };
    std::erase_if(pivots_, [&](int32_t pivot) { return nodes_[pivot].state == State::kMerged; });
    std::vector<Range> ranges(nodes_.size());  // First the sizes, then the next free places.
    for (const int32_t pivot : pivots_) {
      ranges[pivot].groups += 1;
      ranges[pivot].corners += nodes_[pivot].weight;
      if (owners_[pivot] == kNobody) continue;
      owners_[pivot] = GroupOf(owners_[pivot]);
      ranges[owners_[pivot]].groups += ranges[pivot].groups;
      ranges[owners_[pivot]].corners += ranges[pivot].corners;
    }

    Elimination result;
    result.groups.resize(pivots_.size());
    result.corners.resize(nodes_.size());
    Range forest;
    for (auto pivot = pivots_.rbegin(); pivot != pivots_.rend(); ++pivot) {
      const int32_t parent = owners_[*pivot];
      Range& free = parent == kNobody ? forest : ranges[parent];
      const Range size = std::exchange(ranges[*pivot], free);
      free = {free.groups + size.groups, free.corners + size.corners};
      // The lists are done with: `first` is now the group's number and `length` its corners' end.
      Node& node = nodes_[*pivot];
      node.first = free.groups - 1;
      node.length = free.corners;
      result.groups[node.first] = {node.weight, parent == kNobody ? -1 : nodes_[parent].first};
      result.links += LinksOf(node);
      const double border = node.degree;
      const double front = border + node.weight;
      result.work += (front * front * front - border * border * border) / 6;
    }
    for (int32_t corner = 0; corner < std::ssize(nodes_); ++corner) {
      result.corners[--nodes_[GroupOf(corner)].length] = corner;
    }
    return result;
  }

  std::vector<Node> nodes_;
  std::vector<int32_t> lists_;
  DegreeQueues queues_;
  std::vector<int32_t> owners_;  // What a node was merged into, or swallowed by.
  std::vector<int32_t> pivots_;
  std::vector<uint64_t> signatures_;  // A sum of a member's list, above its number.
};

}  // namespace

std::optional<Elimination> Elimination::Of(const CornerGraph& graph, int64_t most_links) {
  MinimumDegree order(graph);
  if (!order.Run(most_links)) return {};
  Elimination result = order.Finish();
  if (result.links > most_links) return {};
  return result;
}

}  // namespace bitmaze
