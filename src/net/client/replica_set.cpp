#include "net/client/replica_set.hpp"

namespace tactus::detail {
namespace {

constexpr int misses_before_restart = 3;

/// A link whose confirmation lags by more than this is slow, and each entity goes at its own pace.
constexpr Tick longest_wait_for_others = 8;

Buckets only_bucket(std::size_t bucket) {
  return static_cast<Buckets>(1U << bucket);
}

}  // namespace

std::vector<Key> ReplicaSet::keys() const {
  std::vector<Key> keys;
  for (const auto& [key, entry] : entries_) {
    if (entry.replica) {
      keys.push_back(key);
    }
  }
  return keys;
}

Replica* ReplicaSet::find(Key key) {
  const auto found = entries_.find(key);
  return found != entries_.end() && found->second.replica ? &*found->second.replica : nullptr;
}

Tick ReplicaSet::confirmed_tick(Key key) const {
  const Entry& entry = entries_.at(key);
  const Tick reached =
      std::max(confirmed_tick(entry, now_), entry.replica ? entry.replica->confirmed() : -never);
  // An update may be waiting for the rest of its tick, which is then not yet as it was sent.
  return entry.waiting.empty() ? reached : std::min(reached, entry.waiting.front().tick - 1);
}

Tick ReplicaSet::confirmed_tick(const Entry& entry, Tick now) const {
  return std::min(entry.waiting.empty() ? confirmed_ : entry.waiting.front().since, now);
}

// Entities wait for the rest of their tick, so that one ClientView is true of them all.
Tick ReplicaSet::horizon() const {
  const bool is_slow = is_held_up_ || newest_update_ - confirmed_ > longest_wait_for_others;
  return is_slow ? now_ : std::min(confirmed_, now_);
}

std::optional<Key> ReplicaSet::key_for(const ServerHandle& handle) const {
  const auto found = keys_on_server_.find(handle);
  return found != keys_on_server_.end() ? std::optional(found->second) : std::nullopt;
}

void ReplicaSet::read_next_inputs(Key key, NextInputs& out) const {
  const Entry& entry = entries_.at(key);
  const Replica& replica = *entry.replica;
  out.is_known =
      confirmed_ > now_ && has_pose_inputs(replica.simulator().library(), replica.shown());
  if (!out.is_known) {
    return;
  }
  out.parameters = replica.shown().parameters;
  for (const WireUpdate& update : entry.waiting) {
    if (update.tick > now_ + 1) {
      // A snapshot does not say when its changes came.
      out.is_known = !update.snapshot || update.since > now_;
      return;
    }
    if (update.snapshot) {
      out.is_known = !update.snapshot->head.join && !replica.is_predicting() &&
                     update.snapshot->head.form != SnapshotHead::Form::gone;
      out.parameters = update.snapshot->state.parameters;
      return;
    }
    for (const ChangeRecord& change : update.changes) {
      const auto* set = std::get_if<ParameterValue>(std::get_if<ResolvedCommand>(&change.what));
      // An owner's own values are newer than any that the server has.
      if (set != nullptr && !(replica.is_predicting() &&
                              replica.simulator().is_predicted_parameter(set->parameter))) {
        out.parameters.push_back(*set);
      }
    }
  }
}

void ReplicaSet::add(WireUpdate update) {
  Entry& entry = entries_[update.key];
  schedule(entry, update.key, std::min(entry.scheduled_for, update.tick));
  waiting_weight_ += update.weight;
  newest_update_ = std::max(newest_update_, update.tick);
  entry.waiting.push_back(std::move(update));
}

void ReplicaSet::clear() {
  for (auto& [key, entry] : entries_) {
    remove(entry, key, now_);
  }
  entries_.clear();
  schedule_.clear();
  digests_.clear();
  waiting_weight_ = 0;
  misses_ = {};
}

void ReplicaSet::schedule(Entry& entry, Key key, Tick tick) {
  if (tick == entry.scheduled_for) {
    return;
  }
  auto node = schedule_.extract({std::exchange(entry.scheduled_for, tick), key});
  if (tick != never && node) {
    node.value().first = tick;
    schedule_.insert(std::move(node));
  } else if (tick != never) {
    schedule_.emplace(tick, key);
  }
}

ReplicaSet::Faults ReplicaSet::advance(Tick now) {
  Faults faults;
  for (; !digests_.empty() && digests_.front().first <= now; digests_.pop_front()) {
    check(digests_.front().second, digests_.front().first, faults);
  }
  now_ = now;
  due_.clear();
  for (auto next = schedule_.begin(); next != schedule_.end() && next->first <= now; ++next) {
    due_.push_back(next->second);
  }
  std::ranges::sort(due_);
  for (const Key key : due_) {
    visit(key, faults);
  }
  if (notifications_.wants_states) {
    for (auto& [key, entry] : entries_) {
      report_confirmed_states(entry, now);
    }
  }
  return faults;
}

void ReplicaSet::visit(Key key, Faults& faults) {
  Entry& entry = entries_.at(key);
  if (!settle(entry, now_, horizon())) {
    faults.wrong |= only_bucket(bucket_of(key));
  }
  Tick due = entry.waiting.empty() ? never : entry.waiting.front().tick;
  if (std::optional<Replica>& replica = entry.replica) {
    if (replica->advance(now_)) {
      changed_.push_back(address_of(key));
    }
    due = std::min(due, replica->due());
    faults.first_unconfirmed_event =
        std::min(faults.first_unconfirmed_event, replica->first_unconfirmed_event());
  }
  schedule(entry, key, due);
  if (!entry.replica && entry.waiting.empty()) {
    entries_.erase(key);
  }
}

void ReplicaSet::prepare(Key key) {
  Entry& entry = entries_.at(key);
  schedule(entry, key, std::min(entry.scheduled_for, now_));
  if (entry.replica) {
    entry.replica->stand_at(now_);
  }
}

bool ReplicaSet::settle(Entry& entry, Tick through, Tick last_update) {
  bool fits = true;
  auto next = entry.waiting.begin();
  for (; next != entry.waiting.end() && next->tick <= last_update; ++next) {
    waiting_weight_ -= next->weight;
    report_states(entry, next->since, &*next);
    fits &= take(entry, *next);
  }
  entry.waiting.erase(entry.waiting.begin(), next);
  report_confirmed_states(entry, through);
  return (!entry.replica || entry.replica->settle(confirmed_tick(entry, through))) && fits;
}

bool ReplicaSet::take(Entry& entry, WireUpdate& update) {
  const SnapshotHead head = update.snapshot ? update.snapshot->head : SnapshotHead();
  bool fits = true;
  if (head.join) {
    remove(entry, update.key, update.tick);
    entry.replica.emplace(names_, options_, update, notifications_);
    keys_on_server_[head.join->on_server] = update.key;
  } else if (entry.replica && entry.replica->exact().state.library == update.library) {
    fits = entry.replica->take(update);
  } else {
    return false;
  }
  if (head.form == SnapshotHead::Form::gone) {
    remove(entry, update.key, update.tick);
  }
  return fits;
}

void ReplicaSet::report_states(Entry& entry, Tick through, const WireUpdate* next) const {
  if (notifications_.wants_states && entry.replica) {
    // An update's own tick can be run without it, but was sent with its commands.
    entry.replica->report_states(next != nullptr ? std::min(through, next->tick - 1) : through);
  }
}

void ReplicaSet::report_confirmed_states(Entry& entry, Tick through) const {
  report_states(entry, confirmed_tick(entry, through),
                entry.waiting.empty() ? nullptr : &entry.waiting.front());
}

void ReplicaSet::remove(Entry& entry, Key key, Tick tick) {
  if (entry.replica) {
    // The entity may have joined again already, under another id.
    if (key_for(entry.replica->on_server()) == key) {
      keys_on_server_.erase(entry.replica->on_server());
    }
    entry.replica->close(tick);
    entry.replica.reset();
    changed_.push_back(address_of(key));
  }
}

void ReplicaSet::check(const Notice& digest, Tick tick, Faults& faults) {
  std::uint32_t sum = 0;
  bool fits = true;
  for (auto& [key, entry] : entries_) {
    if (bucket_of(key) != digest.bucket) {
      continue;
    }
    fits &= settle(entry, tick, tick);
    if (entry.replica) {
      // The digest itself says that there is nothing more.
      fits &= entry.replica->settle(tick);
      sum += digest_of(key, entry.replica->settled_hash());
    }
  }
  int& misses = misses_[digest.bucket];
  misses = fits && sum == digest.sum ? 0 : misses + 1;
  faults.wrong |= misses != 0 ? only_bucket(digest.bucket) : Buckets{0};
  faults.persists |= misses >= misses_before_restart;
}

}  // namespace tactus::detail
