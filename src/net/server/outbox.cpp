#include "net/server/outbox.hpp"

#include "net/server/replicated_entity.hpp"

namespace tactus::detail {
namespace {

/// A link that is behind for less than this may only have hiccuped, and is sent every update.
constexpr Tick ticks_until_short = 45;

/// The most that a notice or a fragment's header takes.
constexpr std::size_t max_overhead_bits = 192;

bool is_joining(const View& view) {
  return view.records.empty() ? !view.has_joined : view.records.front().is_join;
}

SendQueue::Lane lane_of(const View& view) {
  using Lane = SendQueue::Lane;
  if (view.is_owned) {
    return Lane::owned;
  }
  return is_joining(view) ? Lane::joining : Lane::changed;
}

void count_sent_bits(const View& view, std::size_t bits) {
  if (view.source != nullptr) {
    view.source->bits_sent += bits;
  }
}

}  // namespace

void Outbox::show(ReplicatedEntity& source, int priority, bool is_owned) {
  View*& place = views_[key_of(source.address())];
  if (place == nullptr && free_views_.empty()) {
    place = &pool_.emplace_back();
  } else if (place == nullptr) {
    place = free_views_.back();
    free_views_.pop_back();
  }
  View& view = *place;
  view.key = key_of(source.address());
  view.source = &source;
  source.collect_events();
  source.viewers.push_back({this, &view});
  view.priority = priority;
  view.is_owned = is_owned;
  wake(view, source.log().end(0));
}

void Outbox::set_rank(const ReplicatedEntity& source, int priority, bool is_owned) {
  View& view = *views_.at(key_of(source.address()));
  const bool rises = priority >= 2 * view.priority || (is_owned && !view.is_owned);
  view.priority = priority;
  view.is_owned = is_owned;
  if (rises && view.turn != 0) {
    // Its old turn may be far back, if it came into range with a crowd.
    queue_.push(view, lane_of(view), priority);
  }
}

void Outbox::hide(ReplicatedEntity& source, Tick now) {
  View& view = *views_.at(key_of(source.address()));
  add_removal(view, now);
  std::erase_if(view.source->viewers, [&](const auto& viewer) { return viewer.outbox == this; });
  view.source = nullptr;
  view.cursor.reset();
  view.has_joined = false;
  view.base.reset();
  enqueue(view);
}

const View* Outbox::find(Handle handle) const {
  const View* view = handle.index < handles_.size() ? handles_[handle.index] : nullptr;
  return view != nullptr && view->has_joined && view->handle == handle ? view : nullptr;
}

void Outbox::wake(View& view, const LogCursor& cursor) {
  if (view.cursor) {
    return;
  }
  view.cursor = cursor;
  const bool is_plain = view.has_joined && view.turn == 0 && view.priority == 1 && !view.is_owned;
  if (is_plain && !behind_since_ && !queue_.has(SendQueue::Lane::joining)) {
    fresh_since_ = std::min(fresh_since_, cursor.since);
    fresh_.push_back(&view);
  } else {
    enqueue(view);
  }
}

void Outbox::enqueue_fresh() {
  for (View* view : std::span(fresh_).subspan(std::exchange(fresh_sent_, 0))) {
    enqueue(*view);
  }
  fresh_.clear();
  fresh_since_ = never;
}

void Outbox::confirm(View& view, const LogCursor& cursor, Tick gap) {
  confirm_by_ = std::min(confirm_by_, confirmed_at_ + gap);
  if (behind_since_) {
    wake(view, cursor);
  } else if (!view.cursor) {
    unconfirmed_.emplace_back(&view, cursor);
  }
}

void Outbox::wake_unconfirmed() {
  for (const auto& [view, cursor] : unconfirmed_) {
    wake(*view, cursor);
  }
  unconfirmed_.clear();
  enqueue_fresh();
}

void Outbox::enqueue(View& view) {
  update_hold(view);
  if (view.turn == 0) {
    view.turn = queue_.push(view, lane_of(view), view.priority);
  }
}

void Outbox::update_hold(View& view) {
  std::optional<Tick> tick;
  if (!view.records.empty()) {
    const auto holder = std::ranges::find_if(
        view.records, [](const WaitingRecord& record) { return record.since.has_value(); });
    tick = holder != view.records.end() ? holder->since : std::nullopt;
  } else if (view.has_joined && view.cursor) {
    tick = view.cursor->since;
  }
  if (tick) {
    ++holds_[*tick];
  }
  if (const std::optional<Tick> old = std::exchange(view.holds_back, tick)) {
    if (const auto hold = holds_.find(*old); --hold->second == 0) {
      holds_.erase(hold);
    }
  }
}

void Outbox::resync(Buckets buckets, Tick now) {
  wake_unconfirmed();
  for (const auto& [key, place] : views_) {
    View& view = *place;
    if ((buckets >> bucket_of(key) & 1) != 0 && view.source != nullptr) {
      view.has_context = false;
      view.base.reset();
      wake(view, view.source->published(now));
    }
  }
}

void Outbox::restart(Tick now) {
  enqueue_fresh();
  is_restarting_ = true;
  subjects_ = {};
  handles_.clear();
  free_handles_.clear();
  notices_.clear();
  for (const auto& [key, place] : views_) {
    View& view = *place;
    view.handle = {none};
    view.has_joined = false;
    view.records.clear();
    update_hold(view);
  }
  resync(std::numeric_limits<Buckets>::max(), now);
}

void Outbox::begin_digest(std::size_t bucket) {
  digest_bucket_ = static_cast<std::uint8_t>(bucket);
  digest_sum_ = 0;
}

bool Outbox::has_work() const {
  return has_records() || !notices_.empty() || digest_bucket_ || is_restarting_;
}

std::size_t Outbox::write_segment(BitWriter& out, std::size_t room, std::size_t budget, Tick now) {
  out.flag(std::exchange(is_restarting_, false));
  const std::size_t limit = std::min(room, budget + least_room_bits);
  const auto has_room = [&] {
    return out.bit_count() <= budget && out.bit_count() + 2 * max_overhead_bits <= limit;
  };
  for (; !notices_.empty() && has_room(); notices_.pop_front()) {
    subjects_.write(out, std::nullopt);
    write_notice(out, notices_.front());
  }
  while (has_records() && has_room()) {
    queue_.empty() ? serve_fresh(out, limit, now) : serve_next(out, limit, now);
  }
  if (digest_bucket_ && !has_records() && has_room()) {
    subjects_.write(out, std::nullopt);
    write_notice(out,
                 {.kind = Notice::Kind::digest, .bucket = *digest_bucket_, .sum = digest_sum_});
    digest_bucket_.reset();
  }
  return std::exchange(join_bits_, 0);
}

void Outbox::serve_fresh(BitWriter& out, std::size_t limit, Tick now) {
  View& view = *fresh_[fresh_sent_++];
  const std::size_t start = out.bit_count();
  subjects_.write(out, view.handle.index);
  write_next_record(out, view, limit, now);
  count_sent_bits(view, out.bit_count() - start);
  if (!view.records.empty()) {
    enqueue(view);
  }
}

void Outbox::serve_next(BitWriter& out, std::size_t limit, Tick now) {
  const SendQueue::Turn turn = queue_.pop();
  View& view = *turn.view;
  if (view.turn == 0 || turn.arrival < view.turn) {
    return;
  }
  const std::size_t start = out.bit_count();
  const bool is_join = is_joining(view);
  if (view.cursor || !view.records.empty()) {
    give_handle(view);
    subjects_.write(out, view.handle.index);
    view.records.empty() ? write_next_record(out, view, limit, now)
                         : write_fragment(out, view, limit, now);
  }
  queue_.charge(turn.lane, out.bit_count() - start);
  count_sent_bits(view, out.bit_count() - start);
  join_bits_ += is_join ? out.bit_count() - start : 0;

  // The end of a record follows at once, unless it is so long that others must have their turns.
  const std::size_t bits_left =
      view.records.empty() ? 0 : view.records[0].bits.bit_count() - view.records[0].sent_bits;
  update_hold(view);
  if (bits_left != 0 && bits_left <= max_packet_bytes * 8) {
    queue_.put_back(turn);
  } else if (view.cursor || !view.records.empty()) {
    view.turn = queue_.push(view, lane_of(view), view.priority);
  } else if (view.source == nullptr) {
    release(view);
  } else {
    view.turn = 0;
  }
}

void Outbox::write_next_record(BitWriter& out, View& view, std::size_t limit, Tick now) {
  const bool is_join = !view.has_joined;
  const Tick since = is_join ? now : view.cursor->since;
  if (is_join) {
    view.handle.generation = ++generations_[view.handle.index];
  }
  record_.clear();
  const bool is_short = behind_since_ && now - *behind_since_ >= ticks_until_short;
  traffic_->events_lost += write_record(record_, view, is_short, now);
  view.cursor.reset();
  if (out.bit_count() + record_.bit_count() <= limit) {
    out.append(record_);
  } else {
    view.records.push_back({.tick = now, .since = since, .is_join = is_join, .bits = record_});
    write_fragment(out, view, limit, now);
  }
}

void Outbox::write_fragment(BitWriter& out, View& view, std::size_t limit, Tick now) {
  constexpr std::size_t fragment_header_bits = 96;
  WaitingRecord& record = view.records.front();
  const std::size_t left = record.bits.bit_count() - record.sent_bits;
  const std::size_t count = std::min(left, limit - out.bit_count() - fragment_header_bits);
  write_kind(out, RecordKind::fragment);
  out.number(count);
  out.append(record.bits, record.sent_bits, record.sent_bits + count);
  record.sent_bits += count;
  out.flag(count == left);
  if (count == left) {
    transfer_age(out, record.tick, now);
    traffic_->events_lost += record.events_lost;
    view.records.erase(view.records.begin());
  }
}

void Outbox::give_handle(View& view) {
  if (view.handle.index != none) {
    return;
  }
  if (free_handles_.empty()) {
    free_handles_.push_back(static_cast<std::uint32_t>(handles_.size()));
    handles_.emplace_back();
    generations_.resize(std::max(generations_.size(), handles_.size()));
  }
  view.handle.index = free_handles_.back();
  free_handles_.pop_back();
  handles_[view.handle.index] = &view;
}

void Outbox::release(View& view) {
  if (view.handle.index != none) {
    handles_[view.handle.index] = nullptr;
    free_handles_.push_back(view.handle.index);
  }
  views_.erase(view.key);
  view = {};
  free_views_.push_back(&view);
}

Tick Outbox::confirmation(Tick now) const {
  return std::min(has_fresh() ? fresh_since_ : now, holds_.empty() ? now : holds_.begin()->first);
}

Tick Outbox::take_confirmation(Tick now) {
  confirmed_at_ = now;
  confirm_by_ = never;
  return confirmation(now);
}

void Outbox::end_tick(Tick now) {
  digest_bucket_.reset();
  enqueue_fresh();
  if (!holds_.empty() && holds_.begin()->first < now) {
    // Others are holding the connection's confirmation back, so each needs one of its own.
    wake_unconfirmed();
  }
  unconfirmed_.clear();
  behind_since_ = holds_.empty() ? std::nullopt : std::optional(behind_since_.value_or(now));
}

}  // namespace tactus::detail
