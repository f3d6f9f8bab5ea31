#pragma once

#include <variant>
#include <vector>

#include "net/server/outbox.hpp"
#include "net/wire/client_packet.hpp"

namespace tactus::detail {

/// Takes each of a client's requests and inputs once, however often it is sent, and answers them.
class PredictionInbox {
 public:
  struct NumberedRequest : WireRequest {
    std::uint64_t number = 0;
  };

  using Prediction = std::variant<NumberedRequest, WireInput>;

  /// It keeps no more than one full packet's worth until take(). The rest will be sent again.
  void receive(const WirePredictions& predictions);

  /// In the order that the owner gave them. Object to any of them, and then call answer().
  std::vector<Prediction> take() { return std::exchange(waiting_, {}); }

  void refuse(const NumberedRequest& request, Outbox& outbox) const;
  void object(const WireInput& input, Notice::Kind kind, Outbox& outbox);
  void answer(Outbox& outbox);

  /// After a restart, answers count from zero again.
  void restart();

 private:
  [[nodiscard]] bool has_room() const {
    return waiting_.size() < max_requests + max_inputs_in_packet;
  }

  std::vector<Prediction> waiting_;

  // A count of requests, and the last serial.
  std::uint64_t requests_taken_ = 0;
  std::uint64_t inputs_taken_ = 0;
  std::uint64_t requests_answered_ = 0;
  std::uint64_t inputs_answered_ = 0;
  bool is_answer_due_ = false;
};

}  // namespace tactus::detail
