# Many matches a server. Push the image that deploy/Dockerfile builds, and name it below. The backend signs with the
# same secret: kubectl create secret generic tickwire --from-literal=tickets="$(openssl rand -hex 32)"
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: tickwire-matches
spec:
  replicas: 1
  template:
    spec:
      ports:
        - name: game
          protocol: TCPUDP
          portPolicy: Dynamic
          containerPort: 4000
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      counters:
        matches: { count: 0, capacity: 50 } # as matches.max
        players: { count: 0, capacity: 400 } # that, times matches.players
      lists:
        matches: { capacity: 50 }
        players: { capacity: 400 }
      template:
        spec:
          volumes:
            - name: secrets
              secret: { secretName: tickwire }
          containers:
            - name: server
              image: tickwire:0.1.0
              env:
                - name: SERVER_NAME # a pod has the name of its GameServer
                  valueFrom: { fieldRef: { fieldPath: metadata.name } }
              args:
                - --game=shooter
                - --web
                - --set=matches.max=50
                - --set=matches.players=8
                - --set=tickets.secret_file=/secrets/tickets
                - --set=tickets.audience=$(SERVER_NAME)
                - --set=serve.stop_when_empty_ms=120000
                - --set=metrics.listen=0.0.0.0:9100
              volumeMounts:
                - { name: secrets, mountPath: /secrets, readOnly: true }
              resources:
                requests: { cpu: "1", memory: 256Mi }
                limits: { memory: 1Gi }
---
# Keeps room for 25 more matches.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: tickwire-matches
spec:
  fleetName: tickwire-matches
  policy:
    type: List
    list: { key: matches, bufferSize: 25, minCapacity: 50, maxCapacity: 5000 }
