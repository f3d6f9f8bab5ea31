#pragma once

#include <deque>
#include <map>
#include <set>
#include <vector>

#include "net/server/replicated_entity.hpp"

namespace tactus::detail {

/// What one client has yet to acknowledge of one entity.
struct View {
  Key key = 0;

  /// New each time that the entity comes into range, so that an id can be used again.
  std::uint64_t generation = 0;

  /// Null once it has left.
  ReplicatedEntity* source = nullptr;

  /// Oldest first. They all go each time, so any one packet that arrives is enough.
  std::vector<SharedUpdate> unacknowledged;
  std::size_t unacknowledged_bits = 0;

  bool needs_snapshot = false;
  bool is_joining = false;
  bool is_queued = false;

  /// The last packet that it was in, or else zero.
  std::int64_t last_packet = 0;

  /// Its part of the digest, while it is settled.
  std::optional<std::uint32_t> counted;
};

/// The entities that one client sees, and the packets that are on their way to it.
///
/// An update is sent once, and again only if its packet seems to be lost. Work follows the changes:
/// nothing here visits an entity that has none, except a resync.
class Outbox {
 public:
  /// The result lasts until hide().
  View& show(Key key, ReplicatedEntity& source);

  /// `now` must be later than any update so far, and no later than the next.
  void hide(View& view, Tick now);

  /// Null unless it is in range.
  [[nodiscard]] const View* find(Key key) const;

  /// Call with each result of its source's encode_update(), even null.
  void add(View& view, const SharedUpdate& encoded);
  void resync(Buckets buckets);

  /// Returns whether it told of a packet for the first time.
  bool acknowledge(const Acknowledgement& acknowledgement, Tick now);
  void resend_lost(Tick now);

  /// Nothing while too many entities have changes on the way.
  [[nodiscard]] std::optional<Digest> digest() const;

  [[nodiscard]] bool has_updates() const { return !queue_.empty(); }

  /// Whether so many packets are on the way that more would be forgotten before their answers came.
  [[nodiscard]] bool is_congested() const;

  /// Writes the header, with its sequence and tick, and as many updates as fit. It returns the bits
  /// that went to entities that are joining.
  std::size_t write_packet(ServerHeader header, Tick now, BitWriter& out);

  /// Those that cannot be sent.
  [[nodiscard]] const std::set<Key>& too_large() const { return too_large_; }

 private:
  struct Sent {
    std::int64_t sequence = 0;
    Tick tick = 0;

    /// The view of each record, and its generation then.
    std::vector<std::pair<View*, std::uint64_t>> records;
    bool is_acknowledged = false;
    bool is_given_up = false;
  };

  struct Choice {
    std::vector<View*> views;
    int key_width = 0;
  };

  /// Takes from the queue what fits in some bits.
  Choice choose(std::size_t room, Tick now);
  void enqueue(View& view);
  void release(View& view);
  void ask_for_snapshot(View& view);
  void count(View& view);
  bool take_snapshot(View& view, Tick now);
  void settle(const Sent& packet);
  void give_up(Sent& packet);
  void measure(Tick round_trip);

  /// A view keeps its address for ever, so an old packet can point to one that has been used again.
  std::deque<View> pool_;
  std::vector<View*> free_;
  std::map<Key, View*> views_;
  std::deque<View*> queue_;
  std::set<Key> too_large_;
  std::uint64_t generations_ = 0;
  std::array<std::uint32_t, bucket_count> sums_{};

  /// From the oldest that is not acknowledged.
  std::deque<Sent> sent_;
  std::int64_t last_sequence_ = 0;
  std::int64_t newest_acknowledged_ = 0;
  std::optional<Tick> newest_acknowledged_tick_;

  // In ticks, smoothed as in TCP.
  std::optional<Fixed> round_trip_;
  Fixed deviation_;
};

}  // namespace tactus::detail
