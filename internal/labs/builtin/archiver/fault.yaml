apiVersion: v1
kind: Pod
metadata: {name: archiver-old}
$patch: delete
