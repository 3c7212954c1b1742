// Generated from games/protocol and each app's protocol.py by `python -m scripts.protocol_types update`.

export type Level = "easy" | "medium" | "expert" | "master";

export type MessageType = "ready" | "ready_ahead" | "move" | "call_off" | "adjourn" | "resume" | "finish" | "withdraw" | "resign" | "take_back" | "claim" | "start" | "rematch" | "hint" | "sit" | "replace" | "leave" | "remove" | "add_bot" | "swap" | "setup" | "answer" | "decline" | "chat" | "report" | "attention" | "ping";

export type FromRoom = State | Patched | Presence | ChatLines | Hint | Reported | Changed | Refused | RollCall | Pong;

export type FromSite = Changed | PageParts | WatchNews | ReviewProgress | Refused | Pong | Seeking | AwaitingPartner | PairEnded | Paired | SeekEnded | SeekStopped | TournamentChanged | TableCall;

export interface Traits {
  surface: "tree" | "trains" | "feet";
  low_wins: boolean;
  rounds: number | null;
  target: number | null;
  count_multiples: number[];
  pips_rounded_to: number;
  sides: number[][];
  set: number;
  hand: number;
  held_out: string[];
  scoreboard: "points" | "pegs" | "marks";
  count_divided: boolean;
  draws: boolean;
  leftovers: "opponents" | "everyone" | "own" | "none";
  get_in: number;
  pass_bonus: number;
  out_bonus: number;
  double_blank: number;
}

export interface TimeLimit {
  minutes: number;
  bell_at: number | null;
  level: boolean;
}

export interface Rematch {
  code: string;
  seat: number;
  kept: number[];
  seated: number[];
  begun: boolean;
  changed: boolean;
}

export interface Player {
  taken: boolean;
  id: string | null;
  name: string | null;
  guest: boolean;
  bot_account: boolean;
  bot: Level | null;
  bot_name: string | null;
  face: number;
  earlier_face: number | null;
  ready: boolean;
  timeouts: number;
  replaced: boolean;
  joined_after: number;
  vote: string | number | null;
  series: number;
  lent_by: string | null;
  let_in_at: number | null;
  rating: number | null;
  provisional: boolean | null;
  rating_change: number | null;
}

export interface Declined {
  seat: number;
  votes: (string | number)[];
  rev: number;
}

export interface Closed {
  reason: "cancelled" | "declined" | "expired" | "restarted";
  seat: number | null;
  absent?: number[];
  missing?: number[];
}

export interface Request {
  id: string;
  name: string;
  bot_account: boolean;
  seat: number | null;
  asks: number[];
  agreed: number[];
  refused: boolean;
  contested: boolean;
  granted: boolean;
  number: number;
}

export interface ShownEarlyEnd {
  reason: "resigned" | "forfeited" | "abandoned" | "called_off" | "agreed" | "time";
  seat: number | null;
  winners: number[];
}

export interface RoundEvent {
  type: "timeout" | "takeover" | "return" | "arrival";
  seat: number;
  move: number;
}

export interface ShownEnd {
  tile: string;
  number: number;
  worth: number;
}

export interface ShownFoot {
  tile: string;
  number: number;
  filled: number;
  size: number;
}

export interface ShownTrain {
  id: string;
  end: number;
  marked: boolean;
  dead: boolean;
  open: boolean;
}

export interface ShownTable {
  only: "lead" | "own_train" | "chain" | "cover" | "foot" | null;
  ends?: ShownEnd[];
  stake?: number;
  engine?: string;
  foot?: ShownFoot | null;
  trains?: ShownTrain[];
  open_double?: string | null;
  waiting?: string[];
}

export interface ShownItem {
  kind: "capicua" | "chuchazo" | "early" | "out" | "round" | "wipe" | "double_blank";
  seat: number;
  points: number;
}

export interface ShownDeal {
  order: string[];
  lot: string[];
  secret: string | null;
  nonces: string[];
}

export interface Sheet {
  reason: "out" | "blocked" | "target" | "stopped";
  winner: number | null;
  hands: string[][];
  pips: number[];
  play: number[];
  bonus: number[];
  items: ShownItem[];
  totals: number[];
  deal: ShownDeal;
}

export interface Cue {
  idea: string;
  values: Record<string, string | number | number[]>;
  step: number;
}

export interface Remark {
  idea: string;
  values: Record<string, string | number | number[]>;
  is_right: boolean;
}

export interface State {
  code: string;
  variant: string;
  options: Record<string, any>;
  rules: Traits;
  preset: string | null;
  kind: string;
  public: boolean;
  rated: boolean;
  stand_ins: boolean;
  levels: Level[];
  turn_seconds: number | null;
  time_limit: TimeLimit | null;
  host: number;
  rematch: Rematch | null;
  players: Player[];
  commitment: string;
  next_commitment: string | null;
  counted: boolean;
  uncounted: "one_side" | "daily_limit" | "called_off" | "vouched" | "earlier" | null;
  unrated: "bot" | "house_rules" | "time_limit" | "no_clock" | "guest" | "daily_limit" | "called_off" | "earlier" | null;
  solo: "counts" | "hinted" | null;
  adjourned: boolean;
  live_clock: boolean;
  held_until: number | null;
  sealed_until: number | null;
  declined: Declined | null;
  closed: Closed | null;
  requests: Request[];
  opening: "now" | "next_round" | "restart" | null;
  reclaimable: number[];
  may_grow: boolean;
  seq: number;
  phase: "waiting" | "playing" | "finished";
  round: number;
  turn: number | null;
  scores: number[];
  count: number | null;
  winners: number[] | null;
  pad: number[][];
  end: ShownEarlyEnd | null;
  moves: string[];
  movers: number[];
  points: number[];
  events: RoundEvent[];
  lot: string[];
  hand_sizes: number[];
  boneyard: number;
  table: ShownTable | null;
  sheet: Sheet | null;
  type: "state";
  rev: number;
  now: number;
  deadline: number | null;
  claim_at: number | null;
  seat: number | null;
  hand: string[];
  legal: string[];
  nonce: string | null;
  nonce_ahead: string | null;
  allowed: MessageType[];
  claim_winners: number[] | null;
  barred: boolean;
  coach?: Cue | null;
  remark?: Remark | null;
  paired: boolean;
}

export interface Patched {
  type: "patch";
  changes: Record<string, any>;
}

export interface Presence {
  type: "presence";
  online: number[];
  watching: number;
}

export interface Line {
  id: number;
  author: string;
  name: string;
  guest: boolean;
  bot_account: boolean;
  seat: number | null;
  text: string;
  at: number;
  key: string | null;
}

export interface ChatLines {
  type: "chat";
  lines: Line[];
}

export interface HintReason {
  code: string;
  than?: string;
  points?: number;
  tiles?: string[];
}

export interface Hint {
  type: "hint";
  seq: number;
  move: string;
  reason: HintReason;
}

export interface Reported {
  type: "reported";
  id: number;
}

export interface Changed {
  type: "lobby" | "matches" | "invitations" | "awaited" | "notice";
  code?: string;
}

export interface Refused {
  type: "error";
  code: string;
  message: string;
  key?: string;
}

export interface RollCall {
  type: "roll_call";
}

export interface Pong {
  type: "pong";
  now: number;
}

export interface PageRow {
  id: string;
  html?: string;
}

export interface PageParts {
  type: "parts";
  now: number;
  parts: Record<string, string>;
  rows: Record<string, PageRow[]>;
}

export interface WatchNews {
  type: "parts_delayed" | "watch_ended";
}

export interface ReviewProgress {
  type: "review";
  code: string;
  status: string;
  done: number;
  place: number | null;
  has_draft: boolean;
  is_waiting: boolean;
}

export interface Seeking {
  type: "seeking";
  seconds: number;
  ratings: [number, number] | null;
  others: number;
  stood_up: boolean;
}

export interface AwaitingPartner {
  type: "awaiting_partner";
  has_joined: boolean;
}

export interface PairEnded {
  type: "pair_ended";
}

export interface Paired {
  type: "paired";
  code: string;
}

export interface SeekEnded {
  type: "seek_ended";
}

export interface SeekStopped {
  type: "seek_stopped";
}

export interface TournamentChanged {
  type: "tournament";
  code: string;
}

export interface TableCall {
  type: "tournament_table";
  code: string;
  room: string;
}

export interface FinishedRound {
  round: number;
  rules: Traits;
  moves: string[];
  movers: number[];
  lot: string[];
  sheet: Sheet;
}

export interface PadPlayer {
  name: string;
  id: string | null;
  face: number;
}

export interface PadLead {
  rule: "highest_double" | "lot" | "next_seat" | "round_winner" | "went_out" | null;
  seats: number[];
}

export interface PadNext {
  round: number;
  engine: string | null;
  lead: PadLead;
  stake: number;
}

export interface PadEntry {
  side: number;
  kind: "count" | "pass" | "out" | "pips" | "capicua" | "chuchazo" | "early" | "double_blank" | "round";
  number: number;
}

export interface PadWritten {
  points: number[] | null;
  entries: PadEntry[];
  open: boolean;
  blocked: boolean;
  winning_seat: number | null;
  leader: number | null;
}

export interface PadRound {
  version: string;
  written: PadWritten;
  points: number[];
  worths: number[];
  totals: number[];
  winner: number | null;
  is_open: boolean;
  is_wipe: boolean;
  is_refused: boolean;
  is_late: boolean;
  is_counted: boolean;
  was: number[] | null;
}

export interface PadChange {
  key: string;
  kind: "written" | "corrected" | "removed" | "finished" | "reopened" | "agreed";
  round: number | null;
  before: number[] | null;
  after: number[] | null;
  by: string;
  side: number | null;
  at: number;
}

export interface PadGuide {
  kinds: ("count" | "pass" | "out" | "pips" | "capicua" | "chuchazo" | "early" | "double_blank" | "round")[];
  most_rounds: number;
  most_pips: number;
  pips: number[] | null;
  counts: number[];
  out_counts: number[];
  usual_counts: number[];
  pass_bonus: number;
  bonuses: Record<string, number>[];
  bonuses_after_tie: Record<string, number> | null;
  tiles: Record<string, number>;
  engines: string[];
  refused: Record<string, number[]>;
  wipes: string[];
  asks_blocked: boolean;
}

export interface PadLink {
  name: string;
  url: string;
}

export interface PadViewer {
  has_pen: boolean;
  may_write: boolean;
  may_play_again: boolean;
  keeps: boolean;
  side: number | null;
  pen_path: string | null;
  club: PadLink | null;
}

export interface PadState {
  code: string;
  rev: number;
  game: string;
  title: string;
  back_url: string;
  again_url: string | null;
  bell_at: number | null;
  is_locked: boolean;
  is_for_table: boolean;
  players: PadPlayer[];
  sides: number[][];
  rounds: number[][];
  totals: number[];
  winners: number[] | null;
  places: number[];
  ended_after: number | null;
  is_finished_early: boolean;
  may_finish: boolean;
  ahead: number[];
  needs: number[] | null;
  next: PadNext | null;
  sheet: PadRound[];
  changes: PadChange[];
  traits: Traits;
  guide: PadGuide;
  you: PadViewer;
}

export interface PadConflict {
  code: "conflict";
  message: string;
  round: number;
  theirs: number[] | null;
  yours: number[] | null;
  version: string;
  pad: PadState;
}
