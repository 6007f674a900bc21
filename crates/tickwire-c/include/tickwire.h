/* Tickwire's client, for any engine. Made by cbindgen from the tickwire-c crate.
 *
 * Errors: a result below zero is one, and tickwire_last_error says why.
 * Memory: the caller owns every buffer and string, and the library keeps none past the call.
 * Threads: any thread may call. Calls on one client take turns. The library never calls you.
 * Structs: zero one, and set its `size` to its sizeof, so that later versions can add fields.
 * Text: UTF-8, ending in a NUL.
 */

#ifndef TICKWIRE_H
#define TICKWIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/**
 * The version of this header. A library of this version or a later one suits it.
 */
#define TICKWIRE_VERSION 1

/**
 * The entity whose components are the game's world-wide state.
 */
#define TICKWIRE_GLOBALS 2305843009213693952

/**
 * How a call went. Those below zero are errors.
 */
typedef enum TickwireResult {
  /**
   * It was done.
   */
  TICKWIRE_RESULT_OK = 0,
  /**
   * There is no such thing just now, or nobody to send to. Nothing was done.
   */
  TICKWIRE_RESULT_NOTHING = 1,
  /**
   * An argument is null, malformed or out of range.
   */
  TICKWIRE_RESULT_BAD_ARGUMENT = -1,
  /**
   * The client is null, or has been freed.
   */
  TICKWIRE_RESULT_BAD_HANDLE = -2,
  /**
   * The game has no such type or action, or has it with another shape or use.
   */
  TICKWIRE_RESULT_WRONG_TYPE = -3,
  /**
   * The buffer is too small. The `size` or `count` says what it needs, or else the event does.
   */
  TICKWIRE_RESULT_TOO_SMALL = -4,
  /**
   * It could not be done.
   */
  TICKWIRE_RESULT_FAILED = -5,
  /**
   * The game's rules or the library have a bug. The client can only be freed.
   */
  TICKWIRE_RESULT_PANICKED = -6,
} TickwireResult;

/**
 * What an event is. Pass over any that you do not know, since later versions may add some.
 */
typedef enum TickwireEventKind {
  /**
   * The player was admitted to a match, or has resumed.
   */
  TICKWIRE_EVENT_KIND_CONNECTED = 1,
  /**
   * The view has everything that was in interest on joining.
   */
  TICKWIRE_EVENT_KIND_WORLD_READY,
  /**
   * The connection dropped, and the library is trying another. It has a reason and a text.
   */
  TICKWIRE_EVENT_KIND_RECONNECTING,
  /**
   * The connection has ended for good, or was refused. It has a reason and a text.
   */
  TICKWIRE_EVENT_KIND_DISCONNECTED,
  /**
   * The player has left its match for another, or for the lobby.
   */
  TICKWIRE_EVENT_KIND_MOVING,
  /**
   * It could not go where it asked to. It has a reason and a text.
   */
  TICKWIRE_EVENT_KIND_MOVE_REFUSED,
  /**
   * `entity` came into the view, with its first components.
   */
  TICKWIRE_EVENT_KIND_SPAWNED,
  /**
   * `entity` left the view.
   */
  TICKWIRE_EVENT_KIND_DESPAWNED,
  /**
   * `entity` gained a component of `type`.
   */
  TICKWIRE_EVENT_KIND_ADDED,
  /**
   * `entity` lost a component of `type`.
   */
  TICKWIRE_EVENT_KIND_REMOVED,
  /**
   * A message of `type`. It has a value.
   */
  TICKWIRE_EVENT_KIND_MESSAGE,
  /**
   * An effect of `type` to play now, from `entity`. It has a value.
   */
  TICKWIRE_EVENT_KIND_EFFECT,
  /**
   * An effect that was predicted, and turned out not to happen. It has the same.
   */
  TICKWIRE_EVENT_KIND_EFFECT_CANCELLED,
  /**
   * The answer to `request`, of `type`. It has a value.
   */
  TICKWIRE_EVENT_KIND_REPLY,
  /**
   * `request` will have no answer. It has a reason and a text.
   */
  TICKWIRE_EVENT_KIND_REQUEST_FAILED,
  /**
   * A command passed its rate limit. Its text is the command's name.
   */
  TICKWIRE_EVENT_KIND_COMMAND_REFUSED,
  /**
   * Its text is a line that the game printed, or a warning.
   */
  TICKWIRE_EVENT_KIND_LOG,
  /**
   * The view has become a kill-cam. `entity` is the character that it follows, or 0 if that player has none.
   */
  TICKWIRE_EVENT_KIND_KILL_CAM_BEGAN,
  /**
   * The view is live again.
   */
  TICKWIRE_EVENT_KIND_KILL_CAM_ENDED,
} TickwireEventKind;

/**
 * Why something ended or was refused. The event's text says more.
 */
typedef enum TickwireReason {
  /**
   * None of these.
   */
  TICKWIRE_REASON_OTHER,
  /**
   * No server answered, or its certificate is not trusted.
   */
  TICKWIRE_REASON_UNREACHABLE,
  /**
   * The server runs another game, or another version.
   */
  TICKWIRE_REASON_MISMATCH,
  /**
   * The server or the match is full, or too busy.
   */
  TICKWIRE_REASON_FULL,
  /**
   * The game or a ticket's check did not admit the player.
   */
  TICKWIRE_REASON_REJECTED,
  /**
   * The game or an operator removed the player.
   */
  TICKWIRE_REASON_KICKED,
  /**
   * The server is stopping, or restarting its match.
   */
  TICKWIRE_REASON_CLOSING,
  /**
   * The connection was lost.
   */
  TICKWIRE_REASON_LOST,
  /**
   * The match is over, or has failed.
   */
  TICKWIRE_REASON_MATCH_ENDED,
  /**
   * There is no match such as was asked for.
   */
  TICKWIRE_REASON_NO_MATCH,
  /**
   * No reply came in time.
   */
  TICKWIRE_REASON_TIMED_OUT,
  /**
   * It passed a rate limit.
   */
  TICKWIRE_REASON_TOO_OFTEN,
} TickwireReason;

/**
 * Where a client's connection stands.
 */
typedef enum TickwireState {
  /**
   * It is joining, moving or reconnecting.
   */
  TICKWIRE_STATE_CONNECTING,
  /**
   * It is in the lobby or the queue.
   */
  TICKWIRE_STATE_WAITING,
  /**
   * It is in a match.
   */
  TICKWIRE_STATE_CONNECTED,
  /**
   * It has ended for good.
   */
  TICKWIRE_STATE_DISCONNECTED,
} TickwireState;

/**
 * What `tickwire_text` can give.
 */
typedef enum TickwireText {
  /**
   * That of the event last taken.
   */
  TICKWIRE_TEXT_EVENT,
  /**
   * The game's name, and each type's name, use, shape and size, as JSON.
   */
  TICKWIRE_TEXT_SCHEMA,
  /**
   * The match that the player is in, with its code, as JSON.
   */
  TICKWIRE_TEXT_MATCH,
  /**
   * The matches that it could join, as JSON, while it is waiting.
   */
  TICKWIRE_TEXT_LOBBY,
  /**
   * Where a hosted server listens.
   */
  TICKWIRE_TEXT_ADDRESS,
  /**
   * What that server's guests connect with.
   */
  TICKWIRE_TEXT_FINGERPRINT,
} TickwireText;

/**
 * One player: its connection, its view, and its server if it hosts one.
 */
typedef struct TickwireClient TickwireClient;

/**
 * Where to connect. All but `address` may be null or empty.
 */
typedef struct TickwireConnectOptions {
  /**
   * The size of this struct.
   */
  uint32_t size;
  /**
   * Such as "play.example.com:4000".
   */
  const char *address;
  /**
   * That of a self-signed server's certificate. With none, the system must trust the certificate.
   */
  const char *fingerprint;
  /**
   * What the game's admission function sees.
   */
  const char *token;
  /**
   * Which match, as JSON: {"code":"ABC234"}, {"ticket":"..."} or {"lobby":true}, say. With none it is a quick match.
   */
  const char *match_request;
  /**
   * A bad link to try the game on: "lan", "wifi", "mobile" or "awful".
   */
  const char *simulated_link;
} TickwireConnectOptions;

/**
 * What to host.
 */
typedef struct TickwireHostOptions {
  /**
   * The size of this struct.
   */
  uint32_t size;
  /**
   * How many bots join too, up to 255.
   */
  uint32_t bots;
  /**
   * The folder or file of a Luau game. Null for the Rust game that this copy of the library was built around.
   */
  const char *game;
  /**
   * Where other players may join, such as "0.0.0.0:4000". Null to play alone.
   */
  const char *listen;
} TickwireHostOptions;

/**
 * Something that happened in the last update. Fields that its kind does not name are zero.
 */
typedef struct TickwireEvent {
  /**
   * The size of this struct.
   */
  uint32_t size;
  /**
   * What it is.
   */
  enum TickwireEventKind kind;
  /**
   * The entity that it is about.
   */
  uint64_t entity;
  /**
   * A number from `tickwire_type`.
   */
  uint32_t type;
  /**
   * A number from `tickwire_request`.
   */
  uint32_t request;
  /**
   * Why.
   */
  enum TickwireReason reason;
  /**
   * The bytes that `tickwire_event_value` gives.
   */
  uint32_t value_size;
} TickwireEvent;

/**
 * A client as of its last update. What is not known yet is zero.
 */
typedef struct TickwireStatus {
  /**
   * The size of this struct.
   */
  uint32_t size;
  /**
   * Where it stands.
   */
  enum TickwireState state;
  /**
   * The player's id, while it is connected.
   */
  uint32_t player;
  /**
   * How much of the world has come, from 0 to 1.
   */
  float loaded;
  /**
   * The player's character.
   */
  uint64_t character;
  /**
   * The time since the server's first tick.
   */
  double server_seconds;
  /**
   * The time to the server and back.
   */
  double round_trip_ms;
  /**
   * The time from this player's input to the screen of another whose link is as good.
   */
  double delay_ms;
  /**
   * Bytes from the server, over all connections. So are the counts below.
   */
  uint64_t bytes_received;
  /**
   * Bytes to the server.
   */
  uint64_t bytes_sent;
  /**
   * Ticks whose input was sent.
   */
  uint64_t inputs_sent;
  /**
   * Those that the server had to guess.
   */
  uint64_t inputs_late;
  /**
   * States from the server that were compared with a prediction. It stays 0 where the library only interpolates.
   */
  uint64_t checks;
  /**
   * Those that differed.
   */
  uint64_t rollbacks;
  /**
   * Entities interpolated, summed over the updates.
   */
  uint64_t samples;
  /**
   * Those with no later state to blend to.
   */
  uint64_t starved;
} TickwireStatus;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The library's `TICKWIRE_VERSION`.
 */
uint32_t tickwire_version(void);

/**
 * The cause of this thread's last error. It is never null, and the thread's next error is written over it.
 */
const char *tickwire_last_error(void);

/**
 * Begins to join a server over QUIC, and returns at once. A CONNECTED or a DISCONNECTED event follows.
 *
 * The stock library runs a Luau server's code, so join only servers that you trust.
 */
enum TickwireResult tickwire_connect(const struct TickwireConnectOptions *options,
                                     struct TickwireClient **client);

/**
 * Starts a server in this process, and joins it. It runs within this client's updates.
 */
enum TickwireResult tickwire_host(const struct TickwireHostOptions *options, struct TickwireClient **client);

/**
 * Asks for another match on the same connection, in the JSON of `match_request`. A MOVING or a MOVE_REFUSED event
 * follows.
 */
enum TickwireResult tickwire_move(struct TickwireClient *client,
                                  const char *match_request);

/**
 * Leaves, stops any server that it hosts, and frees the client. It waits up to 250 ms for its goodbye to arrive.
 */
enum TickwireResult tickwire_free(struct TickwireClient *client);

/**
 * Runs one frame: reads the network, predicts, and brings the view to `seconds`, which is the time since any fixed
 * start, and does not go back. It replaces the events of the last one.
 */
enum TickwireResult tickwire_update(struct TickwireClient *client,
                                    double seconds);

/**
 * Takes the last update's next event, or returns NOTHING. An event with a `type` comes only if you have named that.
 */
enum TickwireResult tickwire_next_event(struct TickwireClient *client,
                                        struct TickwireEvent *event);

/**
 * Copies the value of the event last taken, which must be of `type`.
 */
enum TickwireResult tickwire_event_value(struct TickwireClient *client,
                                         uint32_t type,
                                         void *buffer,
                                         size_t capacity);

/**
 * Gives where the client stands, and its statistics.
 */
enum TickwireResult tickwire_status(struct TickwireClient *client, struct TickwireStatus *status);

/**
 * Copies a TickwireText, or returns NOTHING. `size` may be null; it counts the final NUL.
 */
enum TickwireResult tickwire_text(struct TickwireClient *client,
                                  uint32_t which,
                                  char *buffer,
                                  size_t capacity,
                                  size_t *size);

/**
 * Says whether one of the game's buttons is down. Going down is a press, however soon it comes up again.
 */
enum TickwireResult tickwire_set_button(struct TickwireClient *client, const char *name, bool down);

/**
 * Sets one of the game's axes.
 */
enum TickwireResult tickwire_set_axis(struct TickwireClient *client, const char *name, float value);

/**
 * Sets one of the game's sticks.
 */
enum TickwireResult tickwire_set_stick(struct TickwireClient *client, const char *name, float x, float y);

/**
 * Hands over the input itself, in place of actions. It stands until the next call. Each call with a `press` field set
 * is one press.
 */
enum TickwireResult tickwire_set_input(struct TickwireClient *client,
                                       uint32_t type,
                                       const void *value,
                                       size_t size);

/**
 * Sends a command with the next tick. It returns NOTHING if the player is in no match.
 */
enum TickwireResult tickwire_send(struct TickwireClient *client,
                                  uint32_t type,
                                  const void *value,
                                  size_t size);

/**
 * As `tickwire_send`, for a command that is answered with a `reply_type`. Exactly one REPLY or REQUEST_FAILED event
 * follows, by the timeout at the latest, with the number that this writes to `request`.
 */
enum TickwireResult tickwire_request(struct TickwireClient *client,
                                     uint32_t type,
                                     const void *value,
                                     size_t size,
                                     uint32_t reply_type,
                                     double timeout_seconds,
                                     uint32_t *request);

/**
 * Gives the number by which this client's other calls know one of the game's types. `tickwire types` writes its `name`
 * and `shape`. If the game's type has another shape, using it is an error; a null `shape` goes without that check.
 *
 * You may name a type before the game has come from the server. Until then, calls that use it return NOTHING.
 */
enum TickwireResult tickwire_type(struct TickwireClient *client,
                                  const char *name,
                                  const char *shape,
                                  uint32_t *type);

/**
 * Copies a component of every entity in the view that has it, into two arrays of `capacity` items, and writes how many
 * there are to `count`. With a `value_size` of 0 it gives the entities alone, which suits a type of any size.
 *
 * The order may change with each update. An entity that only this client has, made by a `present` system, is 0.
 */
enum TickwireResult tickwire_read_all(struct TickwireClient *client,
                                      uint32_t type,
                                      uint64_t *entities,
                                      void *values,
                                      size_t value_size,
                                      size_t capacity,
                                      size_t *count);

/**
 * Copies one entity's component, or returns NOTHING. `size` may be null.
 */
enum TickwireResult tickwire_read(struct TickwireClient *client,
                                  uint64_t entity,
                                  uint32_t type,
                                  void *buffer,
                                  size_t capacity,
                                  size_t *size);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TICKWIRE_H */
