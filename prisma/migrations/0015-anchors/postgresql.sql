-- AlterTable
ALTER TABLE "Entry" ADD COLUMN     "anchoredVersion" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "drift" JSONB,
ADD COLUMN     "driftLevel" TEXT;

-- CreateTable
CREATE TABLE "Anchor" (
    "entryId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "wordHash" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "path" TEXT,
    "definition" TEXT,
    "commit" TEXT,
    "successor" TEXT,
    "basePath" TEXT,
    "baseCommit" TEXT,
    "target" TEXT,
    "isRemoved" BOOLEAN NOT NULL DEFAULT false,
    "acceptedCommit" TEXT,

    CONSTRAINT "Anchor_pkey" PRIMARY KEY ("entryId","name")
);

-- CreateTable
CREATE TABLE "CodeName" (
    "projectId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "word" TEXT NOT NULL,
    "isFile" BOOLEAN NOT NULL,
    "path" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "isRemoved" BOOLEAN NOT NULL,

    CONSTRAINT "CodeName_pkey" PRIMARY KEY ("projectId","position")
);

-- CreateTable
CREATE TABLE "CodeNameCursor" (
    "projectId" TEXT NOT NULL,
    "head" TEXT,
    "cutOff" TEXT,
    "position" INTEGER NOT NULL,

    CONSTRAINT "CodeNameCursor_pkey" PRIMARY KEY ("projectId")
);

-- CreateIndex
CREATE INDEX "Anchor_projectId_wordHash_idx" ON "Anchor"("projectId", "wordHash");

-- CreateIndex
CREATE INDEX "Anchor_projectId_path_idx" ON "Anchor"("projectId", "path");

-- CreateIndex
CREATE INDEX "CodeName_projectId_word_idx" ON "CodeName"("projectId", "word");

-- CreateIndex
CREATE INDEX "CodeName_projectId_commit_idx" ON "CodeName"("projectId", "commit");

-- CreateIndex
CREATE INDEX "Entry_projectId_status_driftLevel_retention_idx" ON "Entry"("projectId", "status", "driftLevel", "retention");

-- CreateIndex
CREATE INDEX "Entry_projectId_anchoredVersion_version_idx" ON "Entry"("projectId", "anchoredVersion", "version");

-- AddForeignKey
ALTER TABLE "Anchor" ADD CONSTRAINT "Anchor_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CodeName" ADD CONSTRAINT "CodeName_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CodeNameCursor" ADD CONSTRAINT "CodeNameCursor_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;
