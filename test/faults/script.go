package faults

// prelude defines what a fault's Then may use. It takes the fault's namespace as $0.
const prelude = `
k() { kubectl -n "$0" "$@"; }
RIG=$(dirname "$KUBECONFIG")
becomes() { # an older kubectl wait fails at once on a field or an object that is not there yet
  local deadline=$((SECONDS + 120))
  until [[ $(k get "${@:3}" -o "jsonpath=$2") == "$1" ]]; do
    ((SECONDS < deadline)) || return
    sleep 1
  done
}
answers() {
  local deadline=$((SECONDS + 60))
  while ((SECONDS < deadline)); do
    k -n traefik exec deploy/traefik -- timeout 5 wget -S -O /dev/null --header "Host: $0.test" http://10.96.0.80/ 2>&1 |
      grep -q "HTTP/1.1 $1" && return
    sleep 1
  done
  echo "Traefik never answered $1 for $0.test" >&2
  return 1
}
`

// Script gives the arguments with which bash runs the fault's Then.
func (f Fault) Script() []string { return []string{"-ec", prelude + f.Then, f.Name} }
