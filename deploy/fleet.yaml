# One match a server. Push the image that deploy/Dockerfile builds, and name it below.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: tickwire
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          protocol: TCPUDP # one number for both: QUIC and WebTransport on UDP, WebSocket on TCP
          portPolicy: Dynamic
          containerPort: 4000
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 32 # as connection.max_players
      template:
        spec:
          containers:
            - name: server
              image: tickwire:0.1.0
              args:
                - --game=shooter
                - --web
                - --set=connection.max_players=32
                - --set=serve.stop_when_empty_ms=30000
                - --set=metrics.listen=0.0.0.0:9100
              resources:
                requests: { cpu: 250m, memory: 64Mi }
                limits: { memory: 256Mi }
