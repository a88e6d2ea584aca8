package local

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	cri "k8s.io/cri-api/pkg/apis/runtime/v1"

	"github.com/podmend/podmend/internal/cluster/host"
)

// AskRuntime makes only CRI's reading calls: Version, Status, RuntimeConfig, ListPodSandbox, ListContainers and ContainerStatus.
func (m machine) AskRuntime(socket string) host.RuntimeAnswer {
	ctx, cancel := context.WithTimeout(m.ctx, patience)
	defer cancel()
	dial := func(ctx context.Context, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}
	// gRPC would only give the dial's error as text.
	trial, err := dial(ctx, "")
	if errors.Is(err, fs.ErrPermission) {
		return host.RuntimeAnswer{State: host.Forbidden, Why: needsRoot}
	} else if err != nil {
		return host.RuntimeAnswer{State: host.Silent, Why: errors.Unwrap(err).Error()}
	}
	_ = trial.Close()
	channel, err := grpc.NewClient("passthrough:///runtime", grpc.WithContextDialer(dial),
		grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return host.RuntimeAnswer{State: host.Silent, Why: err.Error()}
	}
	defer channel.Close()
	answer, err := ask(ctx, cri.NewRuntimeServiceClient(channel))
	switch failure := status.Convert(err); failure.Code() {
	case codes.OK:
		return answer
	case codes.Unimplemented:
		return host.RuntimeAnswer{State: host.WithoutCRI, Why: failure.Message()}
	default:
		return host.RuntimeAnswer{State: host.Silent, Why: failure.Message()}
	}
}

func ask(ctx context.Context, runtime cri.RuntimeServiceClient) (host.RuntimeAnswer, error) {
	version, err := runtime.Version(ctx, &cri.VersionRequest{})
	if err != nil {
		return host.RuntimeAnswer{}, err
	}
	answer := host.RuntimeAnswer{State: host.Answering, Version: version.GetRuntimeName() + " " + version.GetRuntimeVersion()}
	_, err = runtime.RuntimeConfig(ctx, &cri.RuntimeConfigRequest{})
	answer.TellsCgroupDriver = err == nil
	state, _ := runtime.Status(ctx, &cri.StatusRequest{}) // one that hangs fails the next call too
	for _, condition := range state.GetStatus().GetConditions() {
		if condition.GetType() == cri.NetworkReady && !condition.GetStatus() {
			answer.NetworkFault = condition.GetMessage()
		}
	}
	answer.Containers, err = staticContainers(ctx, runtime)
	return answer, err
}

func staticContainers(ctx context.Context, runtime cri.RuntimeServiceClient) (all []host.Container, err error) {
	sandboxes, err := runtime.ListPodSandbox(ctx, &cri.ListPodSandboxRequest{})
	if err != nil {
		return nil, err
	}
	for _, sandbox := range sandboxes.GetItems() {
		if sandbox.GetAnnotations()["kubernetes.io/config.source"] != "file" {
			continue
		}
		listed, err := runtime.ListContainers(ctx, &cri.ListContainersRequest{Filter: &cri.ContainerFilter{PodSandboxId: sandbox.GetId()}})
		if err != nil {
			return nil, err
		}
		for _, container := range listed.GetContainers() {
			// One that is gone by now has no status.
			if told, err := runtime.ContainerStatus(ctx, &cri.ContainerStatusRequest{ContainerId: container.GetId()}); err == nil {
				all = append(all, containerOf(sandbox.GetMetadata(), told.GetStatus()))
			}
		}
	}
	return all, nil
}

func containerOf(pod *cri.PodSandboxMetadata, told *cri.ContainerStatus) host.Container {
	container := host.Container{
		ID: told.GetId(), Namespace: pod.GetNamespace(), Pod: pod.GetName(), PodUID: pod.GetUid(),
		Name: told.GetMetadata().GetName(), Attempt: int(told.GetMetadata().GetAttempt()),
		Running: told.GetState() == cri.ContainerState_CONTAINER_RUNNING, Created: time.Unix(0, told.GetCreatedAt()).UTC(),
		Exit: int(told.GetExitCode()), Reason: told.GetReason(), Message: told.GetMessage(), LogFile: told.GetLogPath(),
	}
	if told.GetState() == cri.ContainerState_CONTAINER_EXITED {
		container.Ended = time.Unix(0, max(told.GetFinishedAt(), told.GetCreatedAt())).UTC()
	}
	return container
}
