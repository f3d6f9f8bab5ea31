#include "net/server/outbox.hpp"

namespace tactus::detail {
namespace {

constexpr std::size_t max_packets_on_the_way = 256;

/// No less than what goes around an update's own bits, and before all the records.
constexpr std::size_t update_overhead_bits = 64;
constexpr std::size_t count_bits = 32;

/// A longer run of changes costs more than a snapshot would.
constexpr std::size_t max_unacknowledged_bits = max_record_bits / 2;

void write_record(const View& view, int key_width, Tick now, BitWriter& out) {
  out.bits(view.key, key_width);
  for (const SharedUpdate& encoded : view.unacknowledged) {
    write_kind(out, encoded->kind);
    out.number(now - encoded->tick);
    if (encoded->kind == UpdateKind::snapshot) {
      out.number(view.generation);
    }
    out.append(encoded->bits);
    out.flag(&encoded != &view.unacknowledged.back());
  }
}

/// At most, without its key.
std::size_t bits_of_record(const View& view, Tick now) {
  constexpr std::size_t kind_and_flag_bits = 3;
  std::size_t bits = 0;
  for (const SharedUpdate& encoded : view.unacknowledged) {
    bits += kind_and_flag_bits + encoded->bits.bit_count() +
            BitWriter::bits_for(static_cast<std::uint64_t>(now - encoded->tick)) +
            (encoded->kind == UpdateKind::snapshot ? BitWriter::bits_for(view.generation) : 0);
  }
  return bits;
}

std::size_t bits_of_update(const SharedUpdate& encoded) {
  return encoded->bits.bit_count() + update_overhead_bits;
}

}  // namespace

View& Outbox::show(Key key, ReplicatedEntity& source) {
  View*& place = views_[key];
  if (place == nullptr && free_.empty()) {
    place = &pool_.emplace_back();
  } else if (place == nullptr) {
    place = free_.back();
    free_.pop_back();
  }
  View& view = *place;
  view.key = key;
  view.generation = ++generations_;
  view.source = &source;
  view.is_joining = true;
  ask_for_snapshot(view);
  return view;
}

void Outbox::hide(View& view, Tick now) {
  view.source = nullptr;
  view.needs_snapshot = false;
  view.is_joining = false;
  view.generation = ++generations_;
  view.unacknowledged = {std::make_shared<EncodedUpdate>(EncodedUpdate{now, UpdateKind::removal})};
  view.unacknowledged_bits = update_overhead_bits;
  enqueue(view);
}

const View* Outbox::find(Key key) const {
  const auto found = views_.find(key);
  return found != views_.end() && found->second->source != nullptr ? found->second : nullptr;
}

void Outbox::add(View& view, const SharedUpdate& encoded) {
  if (!encoded && !view.needs_snapshot) {
    count(view);
  } else if (view.needs_snapshot || encoded->kind == UpdateKind::snapshot ||
             view.unacknowledged.size() == max_updates ||
             view.unacknowledged_bits + bits_of_update(encoded) > max_unacknowledged_bits) {
    ask_for_snapshot(view);
  } else {
    view.unacknowledged.push_back(encoded);
    view.unacknowledged_bits += bits_of_update(encoded);
    enqueue(view);
  }
}

void Outbox::resync(Buckets buckets) {
  for (const auto& [key, view] : views_) {
    if ((buckets >> bucket_of(key) & 1) != 0 && view->source != nullptr) {
      ask_for_snapshot(*view);
    }
  }
}

void Outbox::ask_for_snapshot(View& view) {
  view.needs_snapshot = true;
  view.unacknowledged.clear();
  view.unacknowledged_bits = 0;
  enqueue(view);
}

void Outbox::enqueue(View& view) {
  count(view);
  too_large_.erase(view.key);
  if (!std::exchange(view.is_queued, true)) {
    queue_.push_back(&view);
  }
}

void Outbox::release(View& view) {
  views_.erase(view.key);
  view = {};
  free_.push_back(&view);
}

void Outbox::count(View& view) {
  const bool is_settled =
      view.source != nullptr && !view.needs_snapshot && view.unacknowledged.empty();
  std::uint32_t& sum = sums_[bucket_of(view.key)];
  sum -= view.counted.value_or(0);
  view.counted =
      is_settled ? std::optional(digest_of(view.key, view.source->hash())) : std::nullopt;
  sum += view.counted.value_or(0);
}

bool Outbox::acknowledge(const Acknowledgement& acknowledgement, Tick now) {
  const std::int64_t newest = unwrap(acknowledgement.newest, sequence_bits, last_sequence_);
  bool has_new = false;
  for (Sent& packet : sent_) {
    const std::int64_t before = newest - packet.sequence;
    const bool has_come = before == 0 || (before > 0 && before <= Acknowledgement::earlier_count &&
                                          (acknowledgement.earlier >> (before - 1) & 1) != 0);
    if (!has_come || std::exchange(packet.is_acknowledged, true)) {
      continue;
    }
    has_new = true;
    newest_acknowledged_ = std::max(newest_acknowledged_, packet.sequence);
    newest_acknowledged_tick_ =
        std::max(newest_acknowledged_tick_.value_or(packet.tick), packet.tick);

    // A client is in no hurry to acknowledge a packet with no records.
    if (!packet.records.empty()) {
      measure(now - packet.tick);
      settle(packet);
    }
  }
  return has_new;
}

void Outbox::settle(const Sent& packet) {
  for (const auto& [sent, generation] : packet.records) {
    View& view = *sent;
    if (view.generation != generation) {
      continue;
    }
    std::erase_if(view.unacknowledged, [&](const SharedUpdate& encoded) {
      const bool has_come = encoded->tick <= packet.tick;
      view.unacknowledged_bits -= has_come ? bits_of_update(encoded) : 0;
      return has_come;
    });
    view.is_joining = false;
    count(view);
    if (view.source == nullptr && !view.is_queued) {
      release(view);
    }
  }
}

void Outbox::measure(Tick round_trip) {
  const Fixed error = round_trip - round_trip_.value_or(round_trip);
  deviation_ = round_trip_ ? deviation_ + (abs(error) - deviation_) / 8 : Fixed(round_trip) / 4;
  round_trip_ = round_trip_.value_or(round_trip) + error / 8;
}

void Outbox::resend_lost(Tick now) {
  constexpr Tick first_timeout = 20;
  const Tick timeout =
      round_trip_ ? ceil(*round_trip_ + std::max<Fixed>(3 * deviation_, 1)) : first_timeout;
  for (Sent& packet : sent_) {
    if (now - packet.tick <= timeout) {
      break;
    }
    give_up(packet);
  }
  // One that was given up on is kept for a while, since its acknowledgement may only be late. Until
  // a later one has had its own, the round trip may simply have grown.
  const auto has_expired = [&](const Sent& packet) {
    return packet.sequence < newest_acknowledged_ && now - packet.tick > 4 * timeout;
  };
  while (!sent_.empty() && (sent_.front().is_acknowledged ||
                            sent_.size() > max_packets_on_the_way || has_expired(sent_.front()))) {
    give_up(sent_.front());
    sent_.pop_front();
  }
}

bool Outbox::is_congested() const {
  return std::cmp_greater_equal(last_sequence_ - newest_acknowledged_, max_packets_on_the_way / 2);
}

void Outbox::give_up(Sent& packet) {
  if (packet.is_acknowledged || std::exchange(packet.is_given_up, true)) {
    return;
  }
  for (const auto& [view, generation] : packet.records) {
    if (view->last_packet == packet.sequence && !view->unacknowledged.empty()) {
      enqueue(*view);
    }
  }
}

std::optional<Digest> Outbox::digest() const {
  if (queue_.size() > Digest::max_left_out) {
    return std::nullopt;
  }
  // Whatever is not settled is queued, on the way or too large.
  std::set<Key> left_out = too_large_;
  const auto leave_out = [&](const View& view) {
    if (!view.counted) {
      left_out.insert(view.key);
    }
  };
  for (const View* view : queue_) {
    leave_out(*view);
  }
  for (const Sent& packet : sent_) {
    if (left_out.size() > Digest::max_left_out) {
      break;
    }
    for (const auto& [view, generation] : packet.records) {
      if (view->generation == generation) {
        leave_out(*view);
      }
    }
  }
  if (left_out.size() > Digest::max_left_out) {
    return std::nullopt;
  }
  return Digest{sums_, {left_out.begin(), left_out.end()}};
}

bool Outbox::take_snapshot(View& view, Tick now) {
  const SharedUpdate snapshot = view.source->snapshot(now);
  if (!snapshot) {
    too_large_.insert(view.key);
    return false;
  }
  view.needs_snapshot = false;
  view.unacknowledged = {snapshot};
  view.unacknowledged_bits = bits_of_update(snapshot);
  return true;
}

Outbox::Choice Outbox::choose(std::size_t room, Tick now) {
  Choice choice;
  for (std::size_t used = 0; !queue_.empty(); queue_.pop_front()) {
    View& view = *queue_.front();
    if (view.needs_snapshot ? take_snapshot(view, now) : !view.unacknowledged.empty()) {
      const int key_width = std::max(choice.key_width, bits_in(view.key));
      used += bits_of_record(view, now);
      if (used + (choice.views.size() + 1) * static_cast<std::size_t>(key_width) > room) {
        break;
      }
      choice.views.push_back(&view);
      choice.key_width = key_width;
    }
    view.is_queued = false;
    if (view.source == nullptr && view.unacknowledged.empty()) {
      release(view);
    }
  }
  return choice;
}

std::size_t Outbox::write_packet(ServerHeader header, Tick now, BitWriter& out) {
  constexpr Tick safely_near = Tick{1} << (tick_bits - 2);
  Sent& packet = sent_.emplace_back(Sent{++last_sequence_, now});
  header.sequence = static_cast<std::uint16_t>(packet.sequence);
  header.tick = now;
  header.is_tick_whole =
      !newest_acknowledged_tick_ || now - *newest_acknowledged_tick_ > safely_near;
  write_header(out, header);

  const auto [chosen, key_width] = choose(max_packet_bytes * 8 - out.bit_count() - count_bits, now);
  out.number(chosen.size());
  out.bits(key_width, chosen.empty() ? 0 : key_width_bits);
  std::size_t joining_bits = 0;
  packet.records.reserve(chosen.size());
  for (View* view : chosen) {
    const std::size_t start = out.bit_count();
    write_record(*view, key_width, now, out);
    joining_bits += view->is_joining ? out.bit_count() - start : 0;
    view->last_packet = packet.sequence;
    packet.records.emplace_back(view, view->generation);
  }
  return joining_bits;
}

}  // namespace tactus::detail
