// A Server, a Client and a World going in the middle of each other's calls.

#include <array>

#include "lifetime/owners.hpp"
#include "support/results.hpp"
#include "tactus/net/client.hpp"
#include "tactus/net/server.hpp"

namespace tactus::test {
namespace {

/// Two clients that see two entities, and own one each.
class Peers : public testing::TestWithParam<Fate> {
 protected:
  Peers() {
    for (ClientId id = 0; id < clients.size(); ++id) {
      clients[id] = std::make_unique<Client>(make_client());
      must(server->connect(id));
    }
    for (NetId id = 0; id < clients.size(); ++id) {
      add_entity(id);
      must(server->set_owner(id, id));
    }
    run_ticks(4);
  }

  [[nodiscard]] Server make_server() const {
    return must(Server::create({.policy = policy, .libraries = {library}}));
  }

  [[nodiscard]] Client make_client() const {
    return must(Client::create({.policy = policy, .libraries = {library}}));
  }

  void add_entity(NetId id) {
    const Entity entity = must(world->spawn(library));
    must(world->apply(entity, "legs", Play{{"Walk"}}));
    must(server->track(id, *world, entity));
    for (ClientId client = 0; client < clients.size(); ++client) {
      must(server->set_visible(client, id, true));
    }
  }

  void update_server() {
    must(world->advance(++now));
    must(server->update(now, [&](ClientId client, std::span<const std::byte> packet) {
      on_send();
      clients.at(client)->receive(packet);
    }));
  }

  void update_client(ClientId id) {
    must(clients[id]->update(
        now, [&](std::span<const std::byte> packet) { server->receive(id, packet); }));
  }

  void run_ticks(int count) {
    for (int tick = 0; tick < count; ++tick) {
      update_server();
      update_client(0);
      update_client(1);
    }
  }

  /// The next update of the server has two requests from each client.
  void send_requests() {
    for (ClientId id = 0; id < clients.size(); ++id) {
      must(clients[id]->apply(id, "arms", Play{{"Walk"}}));
      must(clients[id]->apply(id, "arms", Play{{"Guard"}}));
    }
    run_ticks(1);
  }

  /// Enough for several packets to each client.
  void add_many_entities() {
    for (NetId id = 2; id < 200; ++id) {
      add_entity(id);
    }
  }

  /// Counts calls, and acts in the first.
  void count_and(const std::function<void()>& act) {
    if (++calls == 1) {
      act();
    }
  }

  /// Only what was moved goes on calling back.
  void expect_calls_to_have_ended() const {
    EXPECT_TRUE(GetParam() == Fate::moved ? calls > 1 : calls == 1) << calls;
  }

  void lose_world() { meet(GetParam(), world, must(World::create())); }
  void lose_server() { meet(GetParam(), server, make_server()); }
  void lose_client() { meet(GetParam(), clients[0], make_client()); }

  Library library = fresh_puppet();
  NetPolicy policy{.controllers = {{"arms", Authority::predicted}, {"face", Authority::client}}};
  std::unique_ptr<World> world = std::make_unique<World>(must(World::create()));
  std::unique_ptr<Server> server = std::make_unique<Server>(make_server());
  std::array<std::unique_ptr<Client>, 2> clients;
  std::function<void()> on_send = [] {};
  Tick now = 0;
  int calls = 0;
};

TEST_P(Peers, AJudgeLosesItsServer) {
  server->on_request([&](const Request& request) {
    count_and([&] { lose_server(); });
    return request.controller == "arms";
  });
  send_requests();
  update_server();
  expect_calls_to_have_ended();
}

TEST_P(Peers, AJudgeLosesTheWorld) {
  server->on_request([&](const Request& /*request*/) {
    count_and([&] { lose_world(); });
    return true;
  });
  send_requests();
  update_server();
  expect_calls_to_have_ended();
}

TEST_P(Peers, TheHandlerOfAGrantedPlayLosesTheWorld) {
  server->on_request([](const Request& /*request*/) { return true; });
  send_requests();
  must(world->on_event([&](const Event& /*event*/) { count_and([&] { lose_world(); }); }));
  update_server();
  expect_calls_to_have_ended();
}

TEST_P(Peers, ASenderLosesItsServer) {
  add_many_entities();
  on_send = [&] { count_and([&] { lose_server(); }); };
  update_server();
  expect_calls_to_have_ended();
}

TEST_P(Peers, ASenderLosesTheWorld) {
  add_many_entities();
  on_send = [&] { count_and([&] { lose_world(); }); };
  update_server();
  update_client(1);
  EXPECT_GT(calls, 2);
  EXPECT_EQ(clients[1]->traffic().malformed_packets, 0);
}

TEST_P(Peers, AnImportLosesTheWorldOrTheServer) {
  const std::vector<std::byte> exported = must(server->export_entity(0));
  for (const bool loses_world : {true, false}) {
    // The import's first change runs the undo that the load has left waiting.
    std::vector<std::byte> start;
    world = std::make_unique<World>(must(World::create({.start = now})));
    must(world->apply(must(world->spawn(library)), "sword", Play{{"Slash"}}));
    world->save(start);
    must(world->on_event([&](const Event& event) {
      if (event.occasion == Occasion::undo) {
        loses_world ? lose_world() : lose_server();
      }
    }));
    must(world->advance(now + 4));
    must(world->load(start));

    const auto imported = server->import_entity(loses_world ? 8 : 9, *world, exported);
    if (GetParam() == Fate::moved) {
      EXPECT_EQ(must(imported).size(), 1);
    } else {
      EXPECT_TRUE(fails_with(imported, "a handler has destroyed"));
    }
  }
  EXPECT_EQ(world->entities().size(), GetParam() == Fate::moved ? 2 : 1);
}

TEST_P(Peers, AHandlerLosesItsClient) {
  clients[0]->on_event([&](Address /*address*/, const Event& event) {
    count_and([&] { lose_client(); });
    EXPECT_EQ(event.controller, "legs");
  });
  while (calls == 0 && now < 30) {
    run_ticks(1);
  }
  expect_calls_to_have_ended();
}

TEST_P(Peers, ADirectorLosesItsClient) {
  clients[0]->on_cosmetic([&](Address /*address*/, std::string_view controller, Sample& exact) {
    count_and([&] { lose_client(); });
    EXPECT_EQ(controller, "face");
    EXPECT_EQ(exact.controllers()[0].name, "legs");
    return Play{{"Blink"}};
  });
  run_ticks(1);
  expect_calls_to_have_ended();
}

INSTANTIATE_TEST_SUITE_P(Lifetime, Peers, every_fate, testing::PrintToStringParamName());

TEST_F(Peers, ASampleOutlivesItsClient) {
  Sample sample;
  must(clients[0]->sample(0, sample));
  clients[0].reset();
  EXPECT_EQ(sample.controller("legs").value().name, "legs");
}

TEST_F(Peers, CallbacksLastUntilTheyReturnThoughRemoved) {
  // Each holds the only copy of a token, which so shows whether it has been destroyed.
  std::weak_ptr<int> token;
  const auto new_token = [&] {
    auto made = std::make_shared<int>();
    token = made;
    return made;
  };
  const auto expect_one_call = [&] {
    EXPECT_EQ(std::exchange(calls, 0), 1);
    EXPECT_TRUE(token.expired());
  };

  server->on_request([&, held = new_token()](const Request& /*request*/) {
    server->on_request({});
    calls += static_cast<int>(token.use_count());
    return true;
  });
  send_requests();
  run_ticks(1);
  expect_one_call();

  clients[0]->on_cosmetic([&, held = new_token()](Address, std::string_view, Sample&) {
    clients[0]->on_cosmetic({});
    calls += static_cast<int>(token.use_count());
    return std::nullopt;
  });
  run_ticks(1);
  expect_one_call();

  clients[0]->on_event([&, held = new_token()](Address /*address*/, const Event& /*event*/) {
    clients[0]->on_event({});
    calls += static_cast<int>(token.use_count());
  });
  run_ticks(25);
  expect_one_call();
}

TEST_F(Peers, AJudgeCanDropAnotherClientAndWhatItSaw) {
  server->on_request([&](const Request& /*request*/) {
    ++calls;
    server->disconnect(1);
    server->untrack(1);
    return true;
  });
  // The acknowledgement of this change is still to be read when the client is dropped.
  must(world->apply(world->entities()[1], "legs", SetRate{2}));
  send_requests();
  update_server();
  EXPECT_EQ(calls, 2);
  EXPECT_FALSE(server->status(1));
}

TEST_F(Peers, ASenderCanDropItsClientAndWhatItSaw) {
  add_many_entities();
  on_send = [&] {
    ++calls;
    server->disconnect(0);
    server->disconnect(1);
    for (NetId id = 0; id < 200; ++id) {
      server->untrack(id);
    }
  };
  update_server();
  EXPECT_EQ(calls, 1);
}

TEST_F(Peers, AServerThatIsDestroyedInItsJudgeFreesTheWorldAtOnce) {
  server->on_request([&](const Request& /*request*/) {
    *server = make_server();
    must(server->track(5, *world, world->entities()[0]));
    return true;
  });
  send_requests();
  update_server();
  update_server();
  EXPECT_TRUE(server->checksum(5));
  EXPECT_TRUE(fails_with(make_server().track(5, *world, world->entities()[0]), "another server"));
}

}  // namespace
}  // namespace tactus::test
