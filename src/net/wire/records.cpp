#include "net/wire/records.hpp"

#include "tactus/math/hash.hpp"

namespace tactus::detail {
namespace {

template <typename Bits, typename Field>
void transfer_notice(Bits& bits, Field& notice) {
  bits.bits(notice.kind, 3);
  bits.require(notice.kind <= Notice::Kind::digest);
  if (notice.kind == Notice::Kind::digest) {
    bits.bits(notice.bucket, width_for(bucket_count));
    bits.bits(notice.sum, 32);
  } else {
    bits.number(notice.requests, highest_count);
    bits.number(notice.inputs, highest_count);
  }
}

}  // namespace

void SubjectCoder::write(BitWriter& out, Subject subject) {
  out.flag(subject == expected());
  if (subject != expected()) {
    out.bits(subject.value_or(size() + 1), width_for(size() + 2));
  }
  note(subject);
}

SubjectCoder::Subject SubjectCoder::read(BitReader& in) const {
  const std::uint64_t index = in.take(1) != 0 ? expected() : in.take(width_for(size() + 2));
  in.require(index <= size() + 1);
  return index <= size() ? Subject(static_cast<std::uint32_t>(index)) : std::nullopt;
}

void SubjectCoder::note(Subject subject) {
  if (!subject) {
    return;
  }
  if (size() != 0) {
    followers_[last_] = *subject;
  }
  if (*subject == size()) {
    followers_.push_back(*subject + 1);
  }
  last_ = *subject;
}

// A kind is that many zeros and then a one, which the last needs none of.

void write_kind(BitWriter& out, RecordKind kind) {
  const int zeros = static_cast<int>(kind);
  out.put(std::uint64_t{1} << zeros, kind == RecordKind::fragment ? zeros : zeros + 1);
}

RecordKind read_kind(BitReader& in) {
  int zeros = 0;
  while (zeros < static_cast<int>(RecordKind::fragment) && in.take(1) == 0) {
    ++zeros;
  }
  return static_cast<RecordKind>(zeros);
}

void write_notice(BitWriter& out, const Notice& notice) {
  transfer_notice(out, notice);
}

Notice read_notice(BitReader& in) {
  Notice notice;
  transfer_notice(in, notice);
  return notice;
}

std::uint32_t digest_of(Key key, std::uint64_t state_hash) {
  return static_cast<std::uint32_t>(hash_combine(state_hash, key));
}

}  // namespace tactus::detail
