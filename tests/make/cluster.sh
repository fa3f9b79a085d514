#!/usr/bin/env bash
# Sourced after common.sh: starts a private Slurm cluster in $temp_directory, on loopback. It has
# one node with two CPUs, MaxArraySize=4, and a partition `urgent` that pre-empts the default one.
# shellcheck disable=SC2154 # common.sh sets temp_directory

PATH=$PATH:/usr/sbin
unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}"
cluster_directory=$temp_directory/cluster
export SLURM_CONF=$cluster_directory/slurm.conf
daemon_pids=()

# wait_until COMMAND...: polls until COMMAND succeeds, with a timeout of two minutes.
wait_until() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        if ((SECONDS > deadline)); then
            echo "timeout after 120 s waiting for: $*" >&2
            tail "$cluster_directory"/*.log >&2
            return 1
        fi
        sleep 0.1
    done
}

is_queue_empty() {
    local jobs
    jobs=$(squeue --noheader) && [[ -z $jobs ]]
}

is_listening() { grep -qE "^ *[0-9]+: ${2:-[0-9A-F]+}:$(printf %04X "$1") " /proc/net/tcp; }

is_node_idle() { [[ $(sinfo --noheader --partition=main --format=%T) == idle ]]; }

start_daemon() {
    "$@" &>"$cluster_directory/$1.log" &
    daemon_pids+=($!)
}

stop_cluster() {
    if [[ -v cluster_started ]]; then
        scancel --me || true
        wait_until is_queue_empty || true
    fi
    if ((${#daemon_pids[@]})); then
        kill "${daemon_pids[@]}" || true
        wait "${daemon_pids[@]}" || true
    fi
    rm -rf "$temp_directory"
}
trap stop_cluster EXIT

# NoInAddrAny binds a daemon to the address of the host's name, whatever NodeAddr says.
read -r address _ < <(getent ahostsv4 "$HOSTNAME")
if [[ $address != 127.* ]]; then
    echo "$HOSTNAME is $address, but this test needs /etc/hosts to give it a loopback address" >&2
    exit 1
fi
port=$((20000 + RANDOM % 10000))
while is_listening $port || is_listening $((port + 1)); do ((port += 2)); done

mkdir -p "$cluster_directory"/{state,spool}
chmod 711 "$temp_directory" # munged requires a world-searchable path to its socket
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost($address)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
# A requeued job waits for its credential to expire, by default for two minutes.
AuthInfo=socket=$cluster_directory/munge.socket,cred_expire=5
StateSaveLocation=$cluster_directory/state
SlurmdSpoolDir=$cluster_directory/spool
SlurmctldPidFile=$cluster_directory/slurmctld.pid
SlurmdPidFile=$cluster_directory/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/pgid
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
MaxArraySize=4
SlurmdParameters=config_overrides
NodeName=node NodeHostname=localhost NodeAddr=$address CPUs=2
PartitionName=main Nodes=node Default=YES
PartitionName=urgent Nodes=node PriorityTier=2
END

mungekey --create --keyfile="$cluster_directory/munge.key"
start_daemon munged --foreground --socket="$cluster_directory/munge.socket" \
    --key-file="$cluster_directory/munge.key" --pid-file="$cluster_directory/munged.pid" \
    --seed-file="$cluster_directory/munged.seed"
wait_until test -S "$cluster_directory/munge.socket"
loopback_pattern='[0-9A-F]{6}7F' # as /proc/net/tcp writes 127.x.x.x
start_daemon slurmctld -D
wait_until is_listening $port "$loopback_pattern"
start_daemon slurmd -D -N node
wait_until is_listening $((port + 1)) "$loopback_pattern"
wait_until is_node_idle
cluster_started=
