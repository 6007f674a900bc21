/** Asking for a match on a server that has many, and what it tells of them. */

/** With no keys it is a quick match: the fullest open one that has these options, or else a new one. */
export interface MatchRequest {
  /** On a server that has several. */
  game?: string;
  options?: Record<string, string>;
  /** The match that has this code. */
  code?: string;
  /** A new match, which anyone may find. */
  create?: boolean;
  /** A new match that only its code leads to. */
  private?: boolean;
  spectate?: boolean;
  /** A whole number. It waits in the queue for players of about this skill. */
  skill?: number;
  /** It queues with those who give the same name, once there are `partySize` of them. */
  party?: string;
  partySize?: number;
  /** No match yet, but the list of them. */
  lobby?: boolean;
  /** From the game's own backend. What it says stands over the rest. */
  ticket?: string;
}

export interface MatchInfo {
  code: string;
  game: string;
  options: Record<string, string>;
  metadata: Record<string, string>;
  players: number;
  places: number;
  spectators: number;
  free_spectator_places: number;
  locked: boolean;
  private: boolean;
}

export interface Lobby {
  /** Each game's options, and their choices. */
  games: Record<string, Record<string, string[]>>;
  matches: MatchInfo[];
  /** How many are in the queue, if this player is. */
  queued: number | null;
}
