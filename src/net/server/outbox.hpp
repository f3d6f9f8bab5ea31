#pragma once

#include <deque>
#include <map>
#include <vector>

#include "net/server/send_queue.hpp"
#include "net/server/view.hpp"
#include "net/wire/records.hpp"

namespace tactus::detail {

/// The entities that one client sees, and what it has yet to be sent of them.
///
/// It chooses what to send only when there is room for it, so the newest values go and the most
/// important entities go first. It visits no entity that has no news, except for a resync.
class Outbox {
 public:
  explicit Outbox(Traffic& traffic) : traffic_(&traffic) {}

  void show(ReplicatedEntity& source, int priority, bool is_owned);
  void set_rank(const ReplicatedEntity& source, int priority, bool is_owned);

  /// `now` must be later than any update so far, and no later than the next.
  void hide(ReplicatedEntity& source, Tick now);

  /// Null unless it is in range.
  [[nodiscard]] const View* find(Handle handle) const;

  /// Its source's log has grown past a cursor.
  void wake(View& view, const LogCursor& cursor);

  /// Its source has only fired events. The client works those out, and must hear that nothing else
  /// has happened, no more than `gap` ticks after the last packet.
  void confirm(View& view, const LogCursor& cursor, Tick gap);

  // These two must come after the entities have been published for that tick.

  void resync(Buckets buckets, Tick now);

  /// Begins again with a client that has nothing.
  void restart(Tick now);

  void add_notice(const Notice& notice) { notices_.push_back(notice); }
  [[nodiscard]] std::size_t notice_count() const { return notices_.size(); }

  /// The digest goes after the tick's records, or not at all.
  void begin_digest(std::size_t bucket);
  void add_to_digest(std::uint32_t part) { digest_sum_ += part; }

  [[nodiscard]] bool has_work() const;
  [[nodiscard]] bool has_work_for_owner() const { return queue_.has(SendQueue::Lane::owned); }
  [[nodiscard]] bool is_confirmation_due(Tick now) const { return confirm_by_ <= now; }

  /// The least `room` that write_segment() can use.
  static constexpr std::size_t least_room_bits = 512;

  /// Writes no more than `room` bits, and begins nothing once it has written `budget`. It returns
  /// the bits that went to entities that are joining.
  std::size_t write_segment(BitWriter& out, std::size_t room, std::size_t budget, Tick now);

  /// The tick through which the segments so far have everything.
  [[nodiscard]] Tick confirmation(Tick now) const;

  /// The same, for a packet that is being sent.
  Tick take_confirmation(Tick now);
  void end_tick(Tick now);

 private:
  [[nodiscard]] bool has_fresh() const { return fresh_sent_ < fresh_.size(); }
  [[nodiscard]] bool has_records() const { return !queue_.empty() || has_fresh(); }

  void wake_unconfirmed();
  void enqueue_fresh();
  void enqueue(View& view);
  void serve_fresh(BitWriter& out, std::size_t limit, Tick now);
  void serve_next(BitWriter& out, std::size_t limit, Tick now);
  void write_next_record(BitWriter& out, View& view, std::size_t limit, Tick now);
  void write_fragment(BitWriter& out, View& view, std::size_t limit, Tick now);
  void update_hold(View& view);
  void give_handle(View& view);
  void release(View& view);

  Traffic* traffic_;
  Tick confirmed_at_ = -limits::tick;
  Tick confirm_by_ = never;

  /// How many views hold the confirmation back to each tick.
  std::map<Tick, std::size_t> holds_;

  /// Those that have only fired events in this tick, and count on the connection's confirmation.
  std::vector<std::pair<View*, LogCursor>> unconfirmed_;
  SendQueue queue_;

  /// While the link keeps up, this tick's ordinary views skip the queue, which would cost more than
  /// their records. Any that are left at the end of the tick join it.
  std::vector<View*> fresh_;
  std::size_t fresh_sent_ = 0;
  Tick fresh_since_ = never;

  /// A view keeps its address for ever, so a stale turn can point to one that has been used again.
  std::deque<View> pool_;
  std::vector<View*> free_views_;
  std::map<Key, View*> views_;

  // By a handle's index.
  std::vector<View*> handles_;
  std::vector<std::uint32_t> generations_;
  std::vector<std::uint32_t> free_handles_;

  SubjectCoder subjects_;
  std::deque<Notice> notices_;
  std::optional<std::uint8_t> digest_bucket_;
  std::uint32_t digest_sum_ = 0;
  bool is_restarting_ = false;

  /// From when every tick has ended with changes still waiting.
  std::optional<Tick> behind_since_;

  // Of the segment that is being written.
  std::size_t join_bits_ = 0;
  BitWriter record_;
};

}  // namespace tactus::detail
