# Reserves a place for one match: kubectl create -f allocation.yaml -o yaml
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  # A server that has matches already comes before one that has none, and the fullest first.
  selectors:
    - gameServerState: Allocated
      matchLabels: { agones.dev/fleet: tickwire-matches, agones.dev/sdk-admitting: "true" }
      lists: { matches: { minAvailable: 1 } }
    - gameServerState: Ready
      matchLabels: { agones.dev/fleet: tickwire-matches }
  priorities:
    - { type: List, key: matches, order: Ascending }
  lists:
    matches:
      addValues: [A-NEW-CODE] # the `match` of its players' tickets
