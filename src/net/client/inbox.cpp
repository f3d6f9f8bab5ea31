#include "net/client/inbox.hpp"

namespace tactus::detail {
namespace {

/// For the entities that are leaving or are in fragments, beside those that it has.
constexpr std::size_t spare_handles = 65'536;

}  // namespace

Inbox::Verdict Inbox::read(const Segment& segment, Contents& out) {
  BitReader in(segment.bits.bytes());
  if (resume_at_ != 0) {
    in.skip(std::exchange(resume_at_, 0));
  } else if (in.take(1) != 0) {
    restart();
    out.restarts = true;
  }
  while (!needs_restart_ && in.position() < segment.bits.bit_count()) {
    const std::size_t start = in.position();
    const std::size_t updates_before = out.updates.size();
    const std::size_t notices_before = out.notices.size();
    const SubjectCoder::Subject subject = subjects_.read(in);
    if (!subject) {
      out.notices.push_back(read_notice(in));
    } else if (in.ok()) {
      in.require(*subject < spare_handles || *subject - spare_handles < max_entities_);
      handles_.resize(std::max<std::size_t>(handles_.size(), *subject + 1));
      if (!read_record({in, *subject, segment.tick, out}, read_kind(in))) {
        resume_at_ = start;
        return Verdict::blocked;
      }
      subjects_.note(subject);
      if (out.updates.size() > updates_before) {
        out.updates.back().bits += in.position() - start;
      }
    }
    if (!in.ok() || in.position() > segment.bits.bit_count()) {
      out.updates.resize(updates_before);
      out.notices.resize(notices_before);
      needs_restart_ = true;
      return Verdict::malformed;
    }
  }
  return Verdict::read;
}

void Inbox::restart() {
  subjects_ = {};
  handles_.clear();
  entity_count_ = 0;
  fragment_bits_ = 0;
  large_records_ = 0;
  needs_restart_ = false;
}

bool Inbox::read_record(const ReadContext& reading, RecordKind kind) {
  switch (kind) {
    case RecordKind::update:
      read_update(reading, reading.tick);
      return true;
    case RecordKind::updates:
      read_updates(reading);
      return true;
    case RecordKind::snapshot:
      return read_snapshot(reading);
    case RecordKind::fragment:
      break;
  }
  return read_fragment(reading);
}

void Inbox::read_update(const ReadContext& reading, Tick tick) {
  HandleState& handle = handles_[reading.index];
  reading.in.require(handle.coder.has_value());
  if (!handle.coder || !reading.in.ok()) {
    return;
  }
  Registry& registry = names_.registry;
  WireUpdate update{handle.key, handle.library, tick};
  update.changes =
      handle.coder->read(reading.in, registry.library(handle.library), registry.controllers, tick);
  update.weight += update.changes.size();
  update.since = tick;
  for (const ChangeRecord& change : update.changes) {
    update.since = std::min(update.since, change.last_tick_before());
  }
  reading.out.updates.push_back(std::move(update));
}

void Inbox::read_updates(const ReadContext& reading) {
  while (reading.in.take(1) != 0) {
    Tick tick = 0;
    transfer_age(reading.in, tick, reading.tick);
    read_update(reading, tick);
  }
  const HandleState& handle = handles_[reading.index];
  reading.in.require(handle.library != none);
  reading.out.updates.push_back({handle.key, handle.library, reading.tick, reading.tick});
}

bool Inbox::read_fragment(const ReadContext& reading) {
  BitReader& in = reading.in;
  BitWriter& fragments = handles_[reading.index].fragments;
  const auto count = static_cast<std::size_t>(in.take_number(max_packet_bytes * 8));
  BitWriter piece;
  in.copy_to(piece, count);
  in.require(fragment_bits_ + count <= 4 * max_record_bits);
  if (in.take(1) == 0) {
    fragments.append(piece);
    fragment_bits_ += piece.bit_count();
    large_records_ += ++handles_[reading.index].fragment_count == 2 ? 1U : 0U;
    return true;
  }
  Tick tick = 0;
  transfer_age(in, tick, reading.tick);
  BitWriter record = fragments;
  record.append(piece);
  BitReader whole(record.bytes());
  const RecordKind kind = read_kind(whole);
  in.require(kind != RecordKind::fragment);
  const std::size_t updates_before = reading.out.updates.size();
  if (in.ok() && !read_record({whole, reading.index, tick, reading.out}, kind)) {
    return false;
  }
  if (reading.out.updates.size() > updates_before) {
    reading.out.updates.back().bits += fragments.bit_count();
  }
  in.require(whole.ok() && whole.position() == record.bit_count());
  fragment_bits_ -= std::exchange(fragments, {}).bit_count();
  large_records_ -= std::exchange(handles_[reading.index].fragment_count, 0) >= 2 ? 1U : 0U;
  return true;
}

bool Inbox::join(HandleState& handle, const SnapshotHead& head) {
  const std::vector<Library>& libraries = names_.registry.libraries;
  const auto library = std::ranges::find(libraries, head.join->library, [](const Library& known) {
    return static_cast<std::uint32_t>(known.simulation_hash());
  });
  if (library == libraries.end()) {
    obstacle_ = "it has sent an entity whose library this client has not been given";
    return false;
  }
  if (entity_count_ >= max_entities_ && head.form != SnapshotHead::Form::gone) {
    obstacle_ = "it has sent more than " + std::to_string(max_entities_) + " entities";
    return false;
  }
  ++entity_count_;
  handle.key = head.join->key;
  handle.generation = head.join->generation;
  handle.library = static_cast<std::uint32_t>(library - libraries.begin());
  return true;
}

bool Inbox::read_snapshot(const ReadContext& reading) {
  BitReader& in = reading.in;
  HandleState& handle = handles_[reading.index];
  const std::size_t start = in.position();
  auto snapshot = std::make_unique<Snapshot>(Snapshot{read_head(in, reading.tick)});
  const SnapshotHead& head = snapshot->head;
  in.require(head.join.has_value() == (handle.library == none));
  if (!in.ok()) {
    return true;
  }
  if (head.join && !join(handle, head)) {
    return false;
  }
  Registry& registry = names_.registry;
  snapshot->handle = {reading.index, handle.generation};
  snapshot->state.library = handle.library;
  if (head.form != SnapshotHead::Form::gone) {
    read_state_of(reading, *snapshot);
  }
  if (in.ok()) {
    snapshot->events = read_events(in, snapshot->state, registry.library(handle.library),
                                   registry.controllers, reading.tick);
  }
  WireUpdate update{handle.key, handle.library, reading.tick, head.since};

  // A delta is small, however large its state.
  constexpr std::size_t bits_for_a_change = 32;
  constexpr std::size_t variables_for_a_change = 4;
  update.weight += (in.position() - start) / bits_for_a_change +
                   4 * snapshot->state.controllers.size() +
                   snapshot->state.variables.size() / variables_for_a_change;
  if (head.form == SnapshotHead::Form::gone) {
    handle.library = none;
    handle.coder.reset();
    handle.base.reset();
    --entity_count_;
  }
  update.snapshot = std::move(snapshot);
  reading.out.updates.push_back(std::move(update));
  return true;
}

void Inbox::read_state_of(const ReadContext& reading, Snapshot& snapshot) {
  BitReader& in = reading.in;
  HandleState& handle = handles_[reading.index];
  const LibraryData& library = names_.registry.library(handle.library);
  if (snapshot.head.form == SnapshotHead::Form::whole) {
    read_state(in, snapshot.state, library, names_.registry.controllers, reading.tick);
    if (in.ok() && !snapshot.head.join) {
      handle.base.emplace(snapshot.state, library);
    }
  } else if (handle.base) {
    handle.base->read_delta(in, snapshot.state, library, reading.tick);
  } else {
    in.require(false);
  }
  handle.coder.reset();
  if (snapshot.head.has_context && in.ok()) {
    handle.coder.emplace().read_context(in, snapshot.state, library);
  }
}

}  // namespace tactus::detail
