/* Plays matches through tickwire.h, for valgrind to watch:
 *
 *   test luau ADDRESS FINGERPRINT GAME_FOLDER
 *   test predicted|interpolated ADDRESS FINGERPRINT
 *
 * The server of the first runs `kinds`, and that of the others `starter`. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "kinds.h"
#include "starter.h"
#include "tickwire.h"

#define CHECK(holds) check(holds, #holds, __LINE__)
#define OK(call) CHECK((call) == TICKWIRE_RESULT_OK)
#define TYPE(client, type) type_number(client, type##_NAME, type##_SHAPE)

static void check(bool holds, const char *text, int line) {
    if (!holds) {
        fprintf(stderr, "line %d failed: %s\nlast error: %s\n", line, text, tickwire_last_error());
        exit(1);
    }
}

static uint32_t type_number(TickwireClient *client, const char *name, const char *shape) {
    uint32_t number;
    OK(tickwire_type(client, name, shape, &number));
    return number;
}

static TickwireStatus status_of(TickwireClient *client) {
    TickwireStatus status = {.size = sizeof status};
    OK(tickwire_status(client, &status));
    return status;
}

/* Valgrind's first pass over any code is slow, so a frame counts as at most 50 ms and the client does not time out. */
static void frame(TickwireClient *client) {
    static double seconds, last;
    static int frames;
    struct timespec now;
    nanosleep(&(struct timespec){.tv_nsec = 16000000}, NULL);
    clock_gettime(CLOCK_MONOTONIC, &now);
    double real = (double)now.tv_sec + (double)now.tv_nsec / 1e9;
    seconds += real - last < 0.05 ? real - last : 0.05;
    last = real;
    OK(tickwire_update(client, seconds));
    CHECK(++frames < 5000);
}

static TickwireEvent wait_for(TickwireClient *client, TickwireEventKind kind) {
    for (;;) {
        TickwireEvent event = {.size = sizeof event};
        while (tickwire_next_event(client, &event) == TICKWIRE_RESULT_OK) {
            if (event.kind == kind) {
                return event;
            }
            if (event.kind == TICKWIRE_EVENT_KIND_DISCONNECTED) {
                char text[256];
                OK(tickwire_text(client, TICKWIRE_TEXT_EVENT, text, sizeof text, NULL));
                check(false, text, __LINE__);
            }
        }
        frame(client);
    }
}

static TickwireClient *join(const char *address, const char *fingerprint) {
    TickwireConnectOptions options = {.size = sizeof options, .address = address, .fingerprint = fingerprint};
    TickwireClient *client;
    OK(tickwire_connect(&options, &client));
    return client;
}

/* Each buffer is on the heap and of its exact size, so that valgrind sees a byte too many. */
static void play_kinds(TickwireClient *client) {
    uint32_t mover = TYPE(client, KindsMover);
    uint32_t chat = TYPE(client, KindsChat);
    uint32_t jumped = TYPE(client, KindsJumped);
    wait_for(client, TICKWIRE_EVENT_KIND_WORLD_READY);
    uint64_t character = status_of(client).character;

    OK(tickwire_set_stick(client, "move", 1, 0));
    OK(tickwire_set_button(client, "jump", true));
    TickwireEvent event = wait_for(client, TICKWIRE_EVENT_KIND_EFFECT);
    CHECK(event.type == jumped && event.entity == character && event.value_size == sizeof(KindsJumped));

    const struct { uint32_t length; char bytes[8]; } say = {5, "hello"};
    OK(tickwire_send(client, TYPE(client, KindsSay), &say, sizeof say));
    event = wait_for(client, TICKWIRE_EVENT_KIND_MESSAGE);
    char *heard = malloc(event.value_size);
    CHECK(tickwire_event_value(client, chat, heard, event.value_size - 1) == TICKWIRE_RESULT_TOO_SMALL);
    CHECK(tickwire_event_value(client, mover, heard, event.value_size) == TICKWIRE_RESULT_WRONG_TYPE);
    OK(tickwire_event_value(client, chat, heard, event.value_size));
    CHECK(heard && event.value_size == sizeof say && memcmp(heard, &say, sizeof say) == 0);
    free(heard);

    const KindsAdd add = {.a = 40, .b = 2};
    KindsTotal total;
    uint32_t request;
    OK(tickwire_request(client, TYPE(client, KindsAdd), &add, sizeof add, TYPE(client, KindsTotal), 60, &request));
    event = wait_for(client, TICKWIRE_EVENT_KIND_REPLY);
    OK(tickwire_event_value(client, event.type, &total, sizeof total));
    CHECK(event.request == request && total.sum == 42);

    const KindsDrop drop = {.big = 1ULL << 40, .maybe = {1, 2.5f}, .cells = {1, 2, 3}, .turn.w = 1, .wide = 0.1,
                            .order.kind = KindsDropOrder_Wait, .team = KindsDropTeam_Blue};
    KindsCrate crate;
    OK(tickwire_send(client, TYPE(client, KindsDrop), &drop, sizeof drop));
    do {
        event = wait_for(client, TICKWIRE_EVENT_KIND_SPAWNED);
    } while (tickwire_read(client, event.entity, TYPE(client, KindsCrate), &crate, sizeof crate, NULL) != TICKWIRE_RESULT_OK);
    CHECK(crate.big == drop.big && crate.maybe.value == 2.5f && crate.cells[2] == 3 && crate.wide == 0.1);
    CHECK(crate.order.kind == KindsCrateOrder_Wait && crate.team == KindsCrateTeam_Blue);

    while (status_of(client).checks < 20) {
        frame(client);
    }
    size_t count;
    CHECK(tickwire_read_all(client, mover, NULL, NULL, sizeof(KindsMover), 0, &count) == TICKWIRE_RESULT_TOO_SMALL);
    uint64_t *entities = malloc(count * sizeof *entities);
    KindsMover *movers = malloc(count * sizeof *movers);
    OK(tickwire_read_all(client, mover, entities, movers, sizeof *movers, count, &count));
    int moved = 0;
    for (size_t place = 0; entities && movers && place < count; place++) {
        moved += entities[place] == character && movers[place].position.x > 0 && movers[place].jumps == 1;
    }
    CHECK(moved == 1);
    free(entities);
    free(movers);

    CHECK(tickwire_read_all(client, mover, NULL, NULL, sizeof(KindsMover), 99, &count) == TICKWIRE_RESULT_BAD_ARGUMENT);
    CHECK(tickwire_set_stick(client, NULL, 0, 0) == TICKWIRE_RESULT_BAD_ARGUMENT);
    OK(tickwire_free(client));
    CHECK(tickwire_update(client, 0) == TICKWIRE_RESULT_BAD_HANDLE && strstr(tickwire_last_error(), "freed"));
    CHECK(tickwire_free(client) == TICKWIRE_RESULT_BAD_HANDLE && tickwire_free(NULL) == TICKWIRE_RESULT_BAD_HANDLE);
}

static void play_starter(TickwireClient *client, bool is_predicted) {
    wait_for(client, TICKWIRE_EVENT_KIND_WORLD_READY);
    const StarterStick stick = {.direction.y = 1};
    OK(tickwire_set_input(client, TYPE(client, StarterStick), &stick, sizeof stick));
    StarterMover mover = {0};
    while (mover.position.y < 10) {
        frame(client);
        CHECK(tickwire_read(client, status_of(client).character, TYPE(client, StarterMover), &mover, sizeof mover, NULL) >= 0);
    }
    CHECK((status_of(client).checks > 0) == is_predicted);
    OK(tickwire_free(client));
}

int main(int count, char **arguments) {
    CHECK(count >= 4 && tickwire_version() >= TICKWIRE_VERSION);
    if (strcmp(arguments[1], "luau") == 0) {
        TickwireHostOptions options = {.size = sizeof options, .game = arguments[4], .bots = 1};
        TickwireClient *host;
        OK(tickwire_host(&options, &host));
        play_kinds(host);
        play_kinds(join(arguments[2], arguments[3]));
    } else {
        play_starter(join(arguments[2], arguments[3]), strcmp(arguments[1], "predicted") == 0);
    }
    printf("C, %s: passed\n", arguments[1]);
    return 0;
}
