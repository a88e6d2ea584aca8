version: 1
title: The API server lives for twenty seconds
level: medium
briefing: >
  Someone tidied up the control plane of cp from memory. The API server now starts, answers nobody, and ends twenty seconds
  later, again and again. The node's files are in $LAB_FOLDER. Mend them with your editor.
hints:
  - Read the API server's log below var/log/pods. What does it wait for, and at which address?
  - etcd has two ports. Its own manifest says which is for clients, and which for peers.
  - In kube-apiserver.yaml, --etcd-servers should end in 2379.
causes: [static-pod-invalid]
diagnosis:
  - line: '127\.0\.0\.1:2380.*refused|--etcd-servers=.*2380'
    cause: The API server calls etcd on the wrong port
    not:
      - cause: etcd is down
        why: etcd runs, and listens for clients on 2379.
      - cause: The API server's certificate for etcd is refused
        why: That fails in the TLS handshake. This connection is never made.
      - cause: The API server's liveness probe kills it
        why: It ends by itself, with a fatal line.
host:
  - {file: /etc/kubernetes/manifests/kube-apiserver.yaml, replace: "127.0.0.1:2379", with: "127.0.0.1:2380"}
  - file: /var/log/pods/kube-system_kube-apiserver-cp_b4c8538498cbaed39ce1d6bc46255922/kube-apiserver/3.log
    write: |
      $LAB_TIME stderr F W1230 11:26:10.964121       1 logging.go:55] [core] [Channel #1 SubChannel #3]grpc: addrConn.createTransport failed to connect to {Addr: "127.0.0.1:2380", ServerName: "127.0.0.1:2380"}. Err: connection error: desc = "transport: Error while dialing: dial tcp 127.0.0.1:2380: connect: connection refused"
      $LAB_TIME stderr F F1230 11:26:13.669501       1 instance.go:232] Error creating leases: error creating storage factory: context deadline exceeded
check:
  - {sound: true}
  - {file: /etc/kubernetes/manifests/kube-apiserver.yaml, matches: '(?m)^[^#]*--etcd-servers=https://[\w.]+:2379', text: The API server calls etcd where clients do}
debrief: >
  The last line only says that a deadline passed. The lines before it name the address, and 2380 is the port on which etcd's
  members talk to each other. Clients use 2379.
commands:
  - grep -h -e etcd-servers -e listen-client $LAB_FOLDER/etc/kubernetes/manifests/*
  - podmend host --root $LAB_FOLDER
