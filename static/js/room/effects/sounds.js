// Every sound, synthesised: bursts of filtered noise for tiles and knuckles, and a few notes.

import { preferences } from "../../lib/storage.js";

const WAKING_MS = 500;

let touchedAt = -Infinity;
/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer} */
let noise;

/** A browser allows sound only after a touch or a key. */
export function wakeAudio() {
  touchedAt = performance.now();
  openAudio();
}

function openAudio() {
  if (!preferences().sound || navigator.userActivation?.hasBeenActive === false) return undefined;
  if (!audio) {
    audio = new AudioContext();
    noise = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
      0,
    );
  }
  if (audio.state !== "running") audio.resume().catch(() => {});
  return audio;
}

/** @param {AudioScheduledSourceNode} source @param {AudioNode} output @param {number} at @param {number} seconds @param {number} loudness */
function fade(source, output, at, seconds, loudness) {
  const volume = new GainNode(source.context);
  volume.gain.setValueAtTime(loudness, at).exponentialRampToValueAtTime(0.001, at + seconds);
  output.connect(volume).connect(source.context.destination);
  source.start(at);
  source.stop(at + seconds);
}

/** @param {AudioContext} context @param {number} at @param {number} frequency @param {number} seconds @param {number} loudness */
function tone(context, at, frequency, seconds, loudness) {
  const source = new OscillatorNode(context, { type: "triangle", frequency });
  fade(source, source, at, seconds, loudness);
}

/** @type {typeof tone} */
function hiss(context, at, frequency, seconds, loudness) {
  const source = new AudioBufferSourceNode(context, { buffer: noise });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 2.5 });
  fade(source, source.connect(filter), at, seconds, loudness);
}

/** @param {number} gap @param {number[]} pitches @returns {(context: AudioContext, at: number) => void} */
const notes = (gap, pitches) => (context, at) =>
  pitches.forEach((pitch, index) => tone(context, at + index * gap, pitch, 2 * gap, 0.12));

/** @type {Record<string, (context: AudioContext, at: number) => void>} */
const SOUNDS = {
  tile(context, at) {
    hiss(context, at, 2500 + 400 * Math.random(), 0.05, 0.9);
    tone(context, at, 330, 0.05, 0.16);
  },
  double(context, at) {
    hiss(context, at, 1700, 0.09, 1.4);
    tone(context, at, 150, 0.16, 0.45);
    hiss(context, at + 0.06, 2300, 0.04, 0.35);
  },
  draw: (context, at) => hiss(context, at, 1300, 0.14, 0.25),
  knock(context, at) {
    for (const rap of [0, 0.17]) {
      hiss(context, at + rap, 520, 0.07, 1.1);
      tone(context, at + rap, 125, 0.11, 0.5);
    }
  },
  shuffle(context, at) {
    for (let tile = 0; tile < 16; tile++)
      hiss(context, at + 0.6 * Math.random(), 1800 + 1600 * Math.random(), 0.04, 0.3);
  },
  turn: notes(0.13, [587, 784]),
  score: notes(0.09, [523, 659, 784, 1047]),
  hurry: notes(0.1, [880, 880]),
};

/** @param {string} name @param {number} [delay] In milliseconds. */
export function sound(name, delay = 0) {
  const context = openAudio();
  // A context that is asleep would save up its sounds, and play them all at the next touch.
  const isAwake = context?.state === "running" || performance.now() - touchedAt < WAKING_MS;
  if (context && isAwake) SOUNDS[name](context, context.currentTime + delay / 1000);
}
