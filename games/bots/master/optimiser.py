"""SOAP, by Vyas and others (2024): Adam, run in the eigenbasis of each weight matrix's gradients."""

import numpy as np

from games.bots.master.suits import Array

_MEAN_KEPT, _SQUARE_KEPT = 0.95, 0.99
_STEPS_BETWEEN_BASES = 50
# This keeps a dead unit's values from becoming subnormal floats, which are very slow.
_TINY = 1e-12


class Soap:
    """Moves one matrix of weights against its gradients."""

    def __init__(self, weights: Array) -> None:
        self._weights, self._steps = weights, 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._spreads = [np.zeros((size, size), weights.dtype) for size in weights.shape]
        self._bases = [np.eye(size, dtype=weights.dtype) for size in weights.shape]

    def step(self, gradient: Array, rate: float, decay: float) -> None:
        gradient = gradient + _TINY
        for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
            spread += (1 - _SQUARE_KEPT) * (side @ side.T - spread)
        if self._steps % _STEPS_BETWEEN_BASES == 0:
            self._renew_bases()
        self._steps += 1
        left, right = self._bases
        self._mean += (1 - _MEAN_KEPT) * (gradient - self._mean)
        self._square += (1 - _SQUARE_KEPT) * ((left.T @ gradient @ right) ** 2 + _TINY - self._square)
        unbiased = (1 - _SQUARE_KEPT**self._steps) ** 0.5 / (1 - _MEAN_KEPT**self._steps)
        self._weights *= 1 - rate * decay
        self._weights -= rate * unbiased * (left @ (left.T @ self._mean @ right / np.sqrt(self._square)) @ right.T)

    def _renew_bases(self) -> None:
        left, right = (np.linalg.eigh(spread.astype(float))[1].astype(spread.dtype) for spread in self._spreads)
        self._square = (left.T @ self._bases[0]) ** 2 @ self._square @ (self._bases[1].T @ right) ** 2
        self._bases = [left, right]
