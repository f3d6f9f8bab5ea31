#include "net/client/inbox.hpp"

#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

/// An older packet than this can no longer be acknowledged, and is passed over.
constexpr std::int64_t oldest_packet = Acknowledgement::earlier_count;

/// For one entity, while they wait for their ticks.
constexpr std::size_t max_waiting_updates = 256;

}  // namespace

Inbox::Verdict Inbox::receive(ByteSpan bytes, ServerHeader& header) {
  BitReader in(bytes);
  header = read_header(in);
  if (!in.ok() || bytes.size() > max_packet_bytes) {
    return Verdict::malformed;
  }
  if (header.refusal) {
    const bool is_foreign = header.refusal->protocol != protocol_version;
    return is_foreign || in.is_finished() ? Verdict::accepted : Verdict::malformed;
  }
  const std::int64_t sequence = newest_packet_ == 0
                                    ? header.sequence
                                    : unwrap(header.sequence, sequence_bits, newest_packet_);
  const std::size_t known_names = names_.registry.controllers.size();
  std::vector<Record> records;
  Verdict verdict = check_header(header, sequence);
  if (verdict == Verdict::accepted) {
    verdict = read_records(in, sequence, header.tick, records);
  }
  if (verdict != Verdict::accepted) {
    names_.registry.controllers.shrink_to(known_names);
    return verdict;
  }
  for (Record& record : records) {
    file(record, sequence);
  }
  has_records_ |= !records.empty();
  note_packet(sequence, header.tick);
  return verdict;
}

Inbox::Verdict Inbox::check_header(ServerHeader& header, std::int64_t sequence) const {
  const std::int64_t before = newest_packet_ - sequence;
  if (before > oldest_packet || (before >= 0 && (seen_ >> before & 1) != 0)) {
    return Verdict::passed_over;
  }
  if (!header.is_tick_whole) {
    header.tick = unwrap(header.tick, tick_bits, newest_tick_);
  }
  // It is so late that its tick has wrapped.
  if (before > 0 && header.tick > newest_tick_) {
    return Verdict::passed_over;
  }
  const bool is_possible = sequence > 0 && (header.is_tick_whole || newest_packet_ != 0) &&
                           header.tick >= -limits::tick && header.tick <= limits::tick;
  return is_possible ? Verdict::accepted : Verdict::malformed;
}

Inbox::Verdict Inbox::read_records(BitReader& in, std::int64_t sequence, Tick tick,
                                   std::vector<Record>& records) {
  const std::uint64_t count = in.take_number();
  const auto key_width = static_cast<int>(in.take(count != 0 ? key_width_bits : 0));
  in.require(key_width <= max_key_bits);
  std::set<Key> keys;
  std::size_t new_keys = 0;
  while (in.ok() && records.size() < count) {
    Record& record = records.emplace_back();
    record.key = in.take(key_width);
    in.require(keys.insert(record.key).second);
    new_keys += channels_.contains(record.key) ? 0U : 1U;
    if (read_record(in, sequence, tick, record) == Verdict::passed_over && in.ok()) {
      return Verdict::passed_over;
    }
  }
  if (!in.is_finished()) {
    return Verdict::malformed;
  }
  return channels_.size() + new_keys <= max_entities_ ? Verdict::accepted : Verdict::passed_over;
}

Inbox::Verdict Inbox::read_record(BitReader& in, std::int64_t sequence, Tick tick, Record& record) {
  const auto found = channels_.find(record.key);
  const Channel* channel = found != channels_.end() ? &found->second : nullptr;
  std::uint32_t library = channel != nullptr ? channel->library : none;
  if (channel != nullptr && channel->updates.size() > max_waiting_updates) {
    return Verdict::passed_over;
  }
  do {
    const bool is_first = record.updates.empty();
    const Tick earliest = is_first ? -limits::tick : record.updates.back().tick + 1;
    WireUpdate update{.kind = read_kind(in)};
    update.tick =
        tick - static_cast<Tick>(in.take_number(static_cast<std::uint64_t>(tick + limits::tick)));
    in.require(update.tick >= earliest && record.updates.size() < max_updates &&
               (is_first || (update.kind == UpdateKind::changes &&
                             record.updates.front().kind != UpdateKind::removal)));
    if (update.kind == UpdateKind::snapshot) {
      read_whole_state(in, update);
      library = update.state->library;
    } else if (update.kind == UpdateKind::changes && is_first &&
               (channel == nullptr || channel->is_removed || sequence < channel->first_packet)) {
      // Without the library that they were written for, the rest cannot even be read.
      const bool is_stale = channel != nullptr && sequence < channel->first_packet;
      missing_snapshots_ |= static_cast<Buckets>(is_stale ? 0 : 1 << bucket_of(record.key));
      return Verdict::passed_over;
    } else if (update.kind == UpdateKind::changes && in.ok()) {
      update.changes = read_changes(in, names_.registry.library(library),
                                    names_.registry.controllers, update.tick);
    }
    record.updates.push_back(std::move(update));
  } while (in.take(1) != 0);
  return Verdict::accepted;
}

void Inbox::read_whole_state(BitReader& in, WireUpdate& update) {
  in.number(update.generation);
  const auto hash = static_cast<std::uint32_t>(in.take(library_hash_bits));
  const std::vector<Library>& libraries = names_.registry.libraries;
  const auto library = std::ranges::find(libraries, hash, [](const Library& known) {
    return static_cast<std::uint32_t>(known.simulation_hash());
  });
  in.require(library != libraries.end());
  update.state = std::make_unique<EntityState>();
  if (in.ok()) {
    update.state->library = static_cast<std::uint32_t>(library - libraries.begin());
    read_snapshot(in, *update.state, library->data(), names_.registry.controllers, update.tick);
  }
}

void Inbox::file(Record& record, std::int64_t sequence) {
  // A newer packet has had all that this one does.
  Channel& channel = channels_[record.key];
  busy_.insert(record.key);
  if (sequence < channel.newest_packet) {
    return;
  }
  channel.newest_packet = sequence;
  for (WireUpdate& update : record.updates) {
    const bool is_snapshot = update.kind == UpdateKind::snapshot;
    const bool begins =
        is_snapshot && (channel.is_removed || update.generation != channel.generation);
    const bool ends = update.kind == UpdateKind::removal;
    if (ends ? channel.is_removed : !begins && update.tick <= channel.tick) {
      continue;
    }
    if (is_snapshot) {
      channel.first_packet =
          begins || channel.library != update.state->library ? sequence : channel.first_packet;
      channel.generation = update.generation;
      channel.library = update.state->library;
    }
    channel.first_packet = ends ? sequence : channel.first_packet;
    channel.is_removed = ends;
    channel.tick = update.tick;
    channel.updates.push_back(std::move(update));
  }
}

void Inbox::note_packet(std::int64_t sequence, Tick tick) {
  if (sequence > newest_packet_) {
    const std::int64_t gap = sequence - newest_packet_;
    seen_ = gap > oldest_packet ? 0 : seen_ << gap;
    newest_packet_ = sequence;
    newest_tick_ = tick;
  }
  seen_ |= std::uint64_t{1} << (newest_packet_ - sequence);
}

std::optional<Acknowledgement> Inbox::acknowledgement() const {
  if (newest_packet_ == 0) {
    return std::nullopt;
  }
  return Acknowledgement{static_cast<std::uint16_t>(newest_packet_),
                         static_cast<std::uint32_t>(seen_ >> 1)};
}

void Inbox::take_updates(Tick through, const std::function<void(Key, WireUpdate&)>& take) {
  for (auto key = busy_.begin(); key != busy_.end();) {
    Channel& channel = channels_.at(*key);
    std::deque<WireUpdate>& updates = channel.updates;
    for (; !updates.empty() && updates.front().tick <= through; updates.pop_front()) {
      take(*key, updates.front());
    }
    const bool is_spent = channel.is_removed && updates.empty() &&
                          newest_packet_ - channel.newest_packet > oldest_packet;
    const bool is_busy = !is_spent && (channel.is_removed || !updates.empty());
    if (is_spent) {
      channels_.erase(*key);
    }
    key = is_busy ? std::next(key) : busy_.erase(key);
  }
}

}  // namespace tactus::detail
