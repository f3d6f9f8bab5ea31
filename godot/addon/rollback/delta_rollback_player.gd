@icon("../icons/player.svg")
class_name TactusDeltaRollbackPlayer
extends "rollback_netcode_player.gd"
## A [TactusPlayer] for Delta Rollback.
##
## That addon calls the same hooks as Godot Rollback Netcode, so this works as its base class does.
## Add it to the tree before SyncManager starts, or spawn it through SyncManager.
