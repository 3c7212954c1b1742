"""Pairing and standings: functions of a tournament's history, with no database and no Django."""
