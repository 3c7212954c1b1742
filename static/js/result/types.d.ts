export interface Headline {
  title: string;
  cause: string;
}

export interface Occasion {
  /** Whether confetti is thrown. */
  isJoyful: boolean;
  /** What the picture says, or null if none is offered. */
  picture: Headline | null;
  summary?: Promise<Summary | null>;
}

// The rest is what GET /r/CODE/summary answers: see dominoes_site/play/views/room.py.

export interface Course {
  of: "totals" | "pips";
  steps: { round: number; move: number; values: number[] }[];
}

export interface Play {
  round: number;
  move: number;
  seat: number;
  tile: string;
  points: number;
  kind: "scored" | "out" | "blocked" | "left";
}

export interface Party {
  seats: number[];
  bots: boolean;
  wins: number;
}

export interface Tally {
  played: number;
  parties: Party[];
}

export interface Place {
  seat: number;
  before: number | null;
  after: number;
}

export interface Solo {
  seat: number;
  level: string;
  new_best: boolean;
  title: string | null;
  text: string;
  link: { url: string; text: string };
}

export interface SoloRating {
  seat: number;
  title: string;
  rating: number;
  change: number | null;
  note: string | null;
  next: { url: string; fields: Record<string, string | number>; text: string };
}

export interface Summary {
  solo?: Solo;
  solo_rating?: SoloRating;
  course: Course | null;
  best_play: Play | null;
  tally: Tally | null;
  places: Place[];
}
