-- AlterTable
ALTER TABLE "Issue" ADD COLUMN     "trackerHash" TEXT,
ADD COLUMN     "trackerSource" TEXT,
ADD COLUMN     "url" TEXT;

-- AlterTable
ALTER TABLE "Publication" ADD COLUMN     "destination" TEXT NOT NULL DEFAULT 'copy';

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "isTrusted" BOOLEAN NOT NULL,
    "hash" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3),
    "lastUsedAt" TIMESTAMP(3),
    "revokedAt" TIMESTAMP(3),
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Token_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AgentVerdict" (
    "id" TEXT NOT NULL,
    "entryId" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "occasion" TEXT NOT NULL,
    "note" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AgentVerdict_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Tracker" (
    "projectId" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "apiUrl" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "webUrl" TEXT NOT NULL,
    "isPublic" BOOLEAN NOT NULL,
    "sealedToken" TEXT NOT NULL,
    "account" TEXT NOT NULL,
    "allowsBacklinks" BOOLEAN NOT NULL,
    "cursor" JSONB NOT NULL,
    "syncedAt" TIMESTAMP(3),
    "limitedUntil" TIMESTAMP(3),
    "strikes" INTEGER NOT NULL DEFAULT 0,
    "writingUntil" TIMESTAMP(3),

    CONSTRAINT "Tracker_pkey" PRIMARY KEY ("projectId")
);

-- CreateTable
CREATE TABLE "OwnComment" (
    "issueId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "trackerId" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "OwnComment_pkey" PRIMARY KEY ("issueId","kind")
);

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE INDEX "Token_projectId_idx" ON "Token"("projectId");

-- CreateIndex
CREATE INDEX "AgentVerdict_status_idx" ON "AgentVerdict"("status");

-- CreateIndex
CREATE UNIQUE INDEX "AgentVerdict_entryId_actorId_occasion_key" ON "AgentVerdict"("entryId", "actorId", "occasion");

-- CreateIndex
CREATE INDEX "Issue_projectId_sourceId_idx" ON "Issue"("projectId", "sourceId");

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AgentVerdict" ADD CONSTRAINT "AgentVerdict_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Tracker" ADD CONSTRAINT "Tracker_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "OwnComment" ADD CONSTRAINT "OwnComment_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue"("id") ON DELETE CASCADE ON UPDATE CASCADE;
