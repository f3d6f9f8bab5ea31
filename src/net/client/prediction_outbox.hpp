#pragma once

#include <deque>
#include <vector>

#include "net/wire/client_packet.hpp"
#include "net/wire/records.hpp"

namespace tactus::detail {

/// What the server has made of a request or an input.
struct Answer {
  enum class Verdict : std::uint8_t { granted, limited, refused };

  Key key = 0;
  Handle entity;

  /// As it was given to PredictionOutbox::add().
  std::uint64_t ticket = 0;

  /// Nothing for a request. The index is as on the wire.
  std::optional<Input::Kind> kind;
  std::uint32_t index = 0;

  Verdict verdict = Verdict::granted;

  /// Whether the server had objected to that input's last value too.
  bool is_known_objection = false;

  /// The entity's updates through this tick include what came of it.
  Tick tick = 0;
};

/// An owner's requests and inputs. Every packet has those that have had no answer, but of each
/// input only the newest value.
class PredictionOutbox {
 public:
  /// Fails if too many are waiting for their answers, or it is too long.
  [[nodiscard]] Result<void> check_room(const WireRequest& request) const;

  void add(Key key, std::uint64_t ticket, WireRequest request);
  void add(Key key, std::uint64_t ticket, WireInput input);

  /// For a value that the server has already. It goes now and then, and only once.
  void add_repeat(Key key, WireInput input);

  /// Whether the server is limiting or refusing an input that is being set. Call it for each value.
  bool is_objected_to(const WireInput& input);

  [[nodiscard]] bool empty() const { return requests_.empty() && sent_.empty() && unsent_.empty(); }
  WirePredictions next_predictions();

  /// For any but a digest. It appends the answers that are then complete.
  void take_notice(const Notice& notice, Tick tick, std::vector<Answer>& answers);

  /// The server's answers count from zero again.
  void restart() { requests_answered_ = inputs_answered_ = 0; }

 private:
  struct WaitingRequest {
    WireRequest wire;
    Answer answer;
  };

  struct WaitingInput {
    WireInput wire;
    Answer answer;
  };

  /// An input whose last value was not granted.
  struct Objection {
    Answer answer;
    Tick set_at = 0;
  };

  void take_answers(Tick tick, std::vector<Answer>& answers);
  void note_objections(std::span<Answer> answers);

  std::deque<WaitingRequest> requests_;
  std::uint64_t first_request_ = 0;

  /// In the order that they were first set, so that more than fit a packet take turns.
  std::vector<WaitingInput> unsent_;

  /// In order of serial, less those that have a newer value.
  std::vector<WireInput> sent_;

  /// One for each serial from `first_serial_` on.
  std::deque<Answer> input_answers_;
  std::uint64_t first_serial_ = 1;

  std::vector<Objection> objections_;
  Tick repeated_at_ = -limits::tick;

  // What the server's answers have come to.
  std::uint64_t requests_answered_ = 0;
  std::uint64_t inputs_answered_ = 0;
};

}  // namespace tactus::detail
