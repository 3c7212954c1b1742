// The global that theme.js makes.

type Chosen = Record<string, any>;

interface KeptChoices {
  /** The server's last answer to this browser. Its `at` is when the account's preferences last changed. */
  saved?: Chosen;
  unsent?: Chosen;
}

declare var choices: {
  /** What this browser keeps for whoever is logged in, after any changes to it. */
  kept(changes?: KeptChoices): KeptChoices;
  /** Every preference that the player has chosen, here or on another device. */
  all(): Chosen;
  choose(changes: Chosen): void;
};
