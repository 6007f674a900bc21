# Keeps two servers ready beyond those that are in a match.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: tickwire
spec:
  fleetName: tickwire
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      maxReplicas: 50
