#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "common/bad_link.hpp"
#include "support/test_scene.hpp"
#include "tactus/net/client.hpp"
#include "tactus/net/server.hpp"

namespace tactus::test {

using Packet = apps::BadLink::Packet;

/// For a client that runs at the server's own tick, so that a test can count ticks simply.
inline const ClientOptions present{.delay = 0};

/// A client, its links and all that it has heard. Its id is its place among the network's.
struct TestClient {
  Client client;
  apps::BadLink down;
  apps::BadLink up;
  std::vector<std::pair<Address, Event>> events;
  std::uint64_t events_lost = 0;
  std::vector<Correction> corrections;

  /// Of the updates that failed while the link went on. The test fails unless it clears them.
  Names errors;

  /// What has been sent to it and by it, whether or not that arrived.
  std::vector<Packet> sent_down;
  std::vector<Packet> sent_up;

  // Its own clock: where it starts, and how far it goes in each of the server's ticks.
  double epoch = 5000;
  double pace = 1;
  std::optional<Fixed> shown_time;

  /// Those since the last call, as "name@tick". One that balances a call is "undo:name".
  Names take_events();

  ControllerStatus status(Address address = 0, std::string_view controller = "base");

  /// The property "x" of id 0, as it is shown.
  double x();
  Sample sample;
};

/// A server and its clients in memory. Links take 3 ticks unless they are told otherwise.
class Network {
 public:
  explicit Network(const Library& library, const ServerOptions& options = {});
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  ~Network();

  /// It sees all that spawn() has made and will make. Its policy and libraries are the server's
  /// unless it has libraries of its own.
  TestClient& join(ClientOptions options = present,
                   const apps::LinkFaults& faults = {.latency = 3});

  Entity spawn(Address address = 0);

  /// For the entity that was spawned last.
  void apply(const Command& command, std::string_view controller = "base");

  /// Finishes the present tick, so that its commands go out, and begins the next.
  void run(Tick ticks);

  /// Whether a client has the state that the server had at the client's tick.
  bool is_in_step(const TestClient& member, Address address = 0) const;

  /// Those that were for it, as "name@tick".
  Names take_events();

  World world;
  Server server;
  Entity entity;
  std::deque<TestClient> members;

  /// Also called for each of the World's events.
  World::Handler react;

  /// Called in each tick, once the server has sent it.
  std::function<void()> after_sending;

 private:
  void run_tick();

  Library library_;
  NetPolicy policy_;
  std::set<Address> addresses_;
  std::map<std::pair<Address, Tick>, std::uint64_t> checksums_;
  Names events_;
};

/// "walk" loops for 20 ticks with "step" at 5. "jab" lasts 12, with "wind" at 0, "hit" at 2 and
/// the cosmetic "spark" at 6. "idle" loops for 40. Each has the property "x", which is its position
/// plus 0, 100 or 200.
Library boxer(LibraryDefinition definition = {});

/// The boxer's clips and three more. "lunge" moves 1.5 m along x in 30 ticks, and "run" loops with
/// 2 m in 20. "guard" lasts 40, and calls "brace" at 2, which "brace_reset" takes back at 30.
///
/// "pace" is exact, "move" is a 2D vector from -1 to 1 in steps of 1/64, and "yaw" is an angle.
Library fighter(std::vector<StateMachine> machines = {});

}  // namespace tactus::test
