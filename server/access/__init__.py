"""Devices, accounts and grants: who may reach what."""
