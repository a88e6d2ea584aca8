package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/podmend/podmend/internal/cluster/connection"
)

// captureVersion is the version of a saved host that this podmend writes, and the newest that it reads.
const captureVersion = 1

// Capture is all that was read of a machine. It is what a snapshot holds, so a saved host is interpreted just as a running one.
// It never holds a private key or a kubeconfig's credentials.
type Capture struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	// Root is the folder below which the files were read. It is empty for a running machine, on which what is absent does not exist.
	Root      string   `json:"root,omitempty"`
	Hostname  string   `json:"hostname,omitempty"`
	Addresses []string `json:"addresses,omitempty"`
	// Processes are the kubelet's and the runtime's. They are nil if the machine's processes cannot be seen.
	Processes []Process `json:"processes"`

	Files    map[string]File          `json:"files,omitempty"`
	Outputs  map[string]Output        `json:"outputs,omitempty"`
	Disks    map[string]Disk          `json:"disks,omitempty"`
	Runtimes map[string]RuntimeAnswer `json:"runtimes,omitempty"`

	// Connection is the walk to the API server, if one was made.
	Connection *connection.Walk `json:"connection,omitempty"`
}

// Presence says whether a file is there. The zero value means that nobody looked.
type Presence string

// The presences.
const (
	Present    Presence = "present"
	Absent     Presence = "absent"
	Unreadable Presence = "unreadable"
)

// File is a file or folder, as far as it was read.
type File struct {
	Presence Presence `json:"presence"`
	// Why says why it is Unreadable.
	Why      string    `json:"why,omitempty"`
	Modified time.Time `json:"modified,omitzero"`
	Folder   bool      `json:"folder,omitempty"`
	// Special is true of a pipe, a socket or a device, which is never opened.
	Special bool `json:"special,omitempty"`
	// Opened says that Names or Text were asked for.
	Opened bool     `json:"opened,omitempty"`
	Names  []string `json:"names,omitempty"`
	Text   string   `json:"text,omitempty"`
	// Distilled says that Text is only the part that can hold no secret. Fault says why there is no such part.
	Distilled bool   `json:"distilled,omitempty"`
	Fault     string `json:"fault,omitempty"`
}

// Output is what a program printed, or why it did not.
type Output struct {
	Text string `json:"text,omitempty"`
	Why  string `json:"why,omitempty"`
}

// Disk is the file system that holds a path. It is zero if that is not known.
type Disk struct {
	Bytes      uint64 `json:"bytes"`
	FreeBytes  uint64 `json:"freeBytes"`
	Inodes     uint64 `json:"inodes"`
	FreeInodes uint64 `json:"freeInodes"`
}

// Process is a running program.
type Process struct {
	Name string   `json:"name"`
	Args []string `json:"args"`
}

// RuntimeState says what came of asking a runtime through CRI. The zero value means that it was not asked.
type RuntimeState string

// The states of a runtime.
const (
	Answering RuntimeState = "answering"
	// Silent means that nothing listens on the socket, or nothing answers.
	Silent RuntimeState = "silent"
	// WithoutCRI means that something answers, but does not serve CRI.
	WithoutCRI RuntimeState = "without CRI"
	Forbidden  RuntimeState = "forbidden"
)

// RuntimeAnswer is what a container runtime says of itself and of the static pods' containers.
type RuntimeAnswer struct {
	State   RuntimeState `json:"state"`
	Why     string       `json:"why,omitempty"`
	Version string       `json:"version,omitempty"`
	// TellsCgroupDriver says that a kubelet can ask it for its cgroup driver.
	TellsCgroupDriver bool `json:"tellsCgroupDriver,omitempty"`
	// NetworkFault says why it can give no pod a network.
	NetworkFault string      `json:"networkFault,omitempty"`
	Containers   []Container `json:"containers,omitempty"`
}

// Container is one run of a static pod's container.
type Container struct {
	ID        string    `json:"id"`
	Namespace string    `json:"namespace"`
	Pod       string    `json:"pod"`
	PodUID    string    `json:"podUID"`
	Name      string    `json:"name"`
	Attempt   int       `json:"attempt"`
	Running   bool      `json:"running,omitempty"`
	Created   time.Time `json:"created"`
	Ended     time.Time `json:"ended,omitzero"`
	Exit      int       `json:"exit,omitempty"`
	Reason    string    `json:"reason,omitempty"`
	Message   string    `json:"message,omitempty"`
	LogFile   string    `json:"logFile,omitempty"`
}

// Decode reads a Capture that was saved as JSON.
func Decode(text []byte) (Capture, error) {
	var capture Capture
	err := json.Unmarshal(text, &capture)
	if capture.Version > captureVersion {
		return Capture{}, fmt.Errorf("is a saved host of version %d, and this podmend reads up to %d; upgrade podmend",
			capture.Version, captureVersion)
	}
	if err == nil && capture.Connection != nil && len(capture.Connection.Hops) == 0 {
		err = errors.New("its connection has no hops")
	}
	return capture, err
}
